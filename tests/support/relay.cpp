#include "support/relay.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>

#include "base/error.hpp"

namespace rootsmith::test {

std::pair<Descriptor, int> listen_on_loopback() {
  Descriptor socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (::bind(socket.get(), generic, size) != 0 || ::listen(socket.get(), 64) != 0 ||
      ::getsockname(socket.get(), generic, &size) != 0) {
    throw_system_error("listening on loopback");
  }
  return {std::move(socket), ntohs(address.sin_port)};
}

Descriptor connect_on_loopback(int port) {
  Descriptor socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (::connect(socket.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) return {};
  return socket;
}

Relay::Relay(int server_port, Watch watch) : server_port_(server_port), watch_(std::move(watch)) {
  listener_ = std::thread([this] {
    std::vector<std::jthread> passing;
    for (int fd = 0; (fd = ::accept4(socket_.first.get(), nullptr, nullptr, SOCK_CLOEXEC)) >= 0;)
      passing.emplace_back([this, fd] { pass(Descriptor(fd)); });
  });
}

Relay::~Relay() {
  ::shutdown(socket_.first.get(), SHUT_RDWR);
  listener_.join();
}

void Relay::pass(const Descriptor& client) const {
  const auto server = connect_on_loopback(server_port_);
  const auto copy = [&](const Descriptor& from, const Descriptor& to) {
    for (std::string piece;;) {
      piece.resize(1 << 16);
      piece.resize(std::max<ssize_t>(::recv(from.get(), piece.data(), piece.size(), 0), 0));
      if (piece.empty() || !watch_(piece, &from == &client) ||
          ::send(to.get(), piece.data(), piece.size(), MSG_NOSIGNAL) < 0)
        break;
    }
    for (const auto* end : {&from, &to}) ::shutdown(end->get(), SHUT_RDWR);
  };
  const std::jthread answers([&] { copy(server, client); });
  copy(client, server);
}

}  // namespace rootsmith::test
