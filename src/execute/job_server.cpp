#include "execute/job_server.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace rootsmith::execute {

JobServer::JobServer(unsigned jobs) : count_(jobs) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) throw_system_error("creating the job server");
  read_end_ = Descriptor(ends[0]);
  write_end_ = Descriptor(ends[1]);
  write_all(write_end(), std::string(jobs, '+'), "the job server");
}

bool JobServer::try_take() {
  const std::lock_guard lock(mutex_);
  char token = 0;
  if (::read(read_end(), &token, 1) != 1) return false;
  ++held_;
  return true;
}

void JobServer::give_back() {
  const std::lock_guard lock(mutex_);
  std::string tokens = "+";
  if (--held_ == 0) {
    // No make is running, so this is the moment to replace tokens that a killed one took with it.
    char token = 0;
    while (::read(read_end(), &token, 1) == 1) continue;
    tokens.assign(count_, '+');
  }
  write_all(write_end(), tokens, "the job server");
}

JobServer::Slot::Slot(JobServer& server) : server_(server) {
  while (!server.try_take()) {
    check_interrupt();
    pollfd event{server.read_end(), POLLIN, 0};
    ::poll(&event, 1, 100);
  }
}

JobServer::Slot::~Slot() { server_.give_back(); }

}  // namespace rootsmith::execute
