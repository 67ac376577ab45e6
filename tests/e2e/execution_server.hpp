#pragma once

#include "base/process.hpp"

namespace rootsmith::test {

// A real server of remote execution, on loopback: "justbuild" of Debian 13, or "buildbox" of forky.
class ExecutionServer {
 public:
  // `options` are added to the server's command line.
  explicit ExecutionServer(std::string kind = "justbuild", Strings options = {});

  void kill() { process_.reset(); }
  // Starts the server, always on the same port.
  void start();
  void lose_storage() const { remove_tree(folder_ / "storage"); }

  int port() const { return port_; }
  // Returns the flags that send a build to this server, or to a relay in front of it.
  Strings flags(int relay_port = 0) const;

 private:
  std::string kind_;
  Strings options_;
  TempDir folder_;
  int port_;
  std::optional<Child> process_;
};

}  // namespace rootsmith::test
