#pragma once

#include "cli/command.hpp"
#include "store/remote_server.hpp"

namespace rootsmith::cli {

// --remote-executor, and the flags that go with it.
class RemoteArguments {
 public:
  void define(Command& command);
  // Returns nothing if --remote-executor was not given.
  std::optional<store::RemoteServer> server() const;

 private:
  store::RemoteServer server_;
  Strings headers_;
  Strings properties_;
};

}  // namespace rootsmith::cli
