#pragma once

#include <functional>
#include <thread>

#include "base/files.hpp"

namespace rootsmith::test {

// A socket that listens on loopback, and its port.
std::pair<Descriptor, int> listen_on_loopback();
// The descriptor is -1 if nothing listens on the port.
Descriptor connect_on_loopback(int port);

// Passes TCP connections on to a port of loopback.
class Relay {
 public:
  // A watch is called from several threads with each piece of data, and may change it. Returning false drops
  // the connection.
  using Watch = std::function<bool(std::string& piece, bool from_client)>;

  Relay(int server_port, Watch watch);
  ~Relay();

  int port() const { return socket_.second; }

 private:
  void pass(const Descriptor& client) const;

  int server_port_;
  Watch watch_;
  std::pair<Descriptor, int> socket_ = listen_on_loopback();
  std::thread listener_;
};

}  // namespace rootsmith::test
