#pragma once

#include "store/remote_server.hpp"
#include "store/transient_contents.hpp"

namespace rootsmith::execute {

// Reaches a server through the program rootsmith-remote. These throw DamagedStore for a file that neither
// side has.
class RemoteClient {
 public:
  RemoteClient(store::RemoteServer server, store::Store& store) : server_(std::move(server)), store_(store) {}

  struct Request {
    // The command's folder, and where its files are.
    const tree::Tree& folder;
    store::TransientContents& contents;
    Strings arguments;
    bool uses_cache = true;
    // Seconds to ask for first. 0 leaves it to the server.
    unsigned timeout = 0;
    // The descriptor that takes its output, once it has ended.
    int log = -1;
    std::function<void()> tick;
  };
  struct Answer {
    int status = 0;
    bool cached = false;
    // The timeout that the server accepted.
    unsigned timeout = 0;
    // Its files stay on the server.
    tree::Tree result;
  };
  // Throws CommandFailed if the server stopped the command.
  Answer run(const Request& request) const;

  // Brings the files of a result into the store.
  void fetch(const Digest& tree) const;

  const std::string& address() const { return server_.address; }

 private:
  Json call(Json request, int log, const std::function<void()>& tick) const;

  store::RemoteServer server_;
  store::Store& store_;
};

}  // namespace rootsmith::execute
