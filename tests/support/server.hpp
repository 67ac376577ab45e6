#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"

namespace rootsmith::test {

// An HTTP server on loopback that can misbehave. It answers one request a connection, each on its own thread.
class Server {
 public:
  struct Request {
    // The path is unescaped. When the server acts as a proxy, it is the whole URL.
    std::string path;
    // Names are in lower case.
    std::map<std::string, std::string> headers;
    // This counts the requests that came before this one.
    std::size_t number = 0;
    std::string method;
    std::string body;

    std::string header(const std::string& name) const {
      return headers.contains(name) ? headers.at(name) : "";
    }
  };

  struct Reply {
    int status = 200;
    std::string body;
    Strings headers;
    // If set, the server announces the whole body but sends only this many bytes.
    std::optional<std::size_t> cut_after;
    // If set, the server then stays silent until the client hangs up.
    bool stall = false;
    // If set, the server closes the connection without sending anything.
    bool hang_up = false;
  };

  using Handler = std::function<Reply(const Request&)>;

  explicit Server(Handler handler);
  // Serves the files below a folder.
  explicit Server(const fs::path& folder);
  ~Server();

  // "http://127.0.0.1:PORT"
  const std::string& url() const { return url_; }
  std::vector<Request> requests() const;
  // How many requests had this text in their path.
  std::size_t count(const std::string& part) const;

  // These bytes, or the range of them that is asked for.
  static Reply bytes(const Request& request, const std::string& whole);
  static Reply file(const Request& request, const fs::path& folder);

 private:
  void answer(const Descriptor& connection);

  Handler handler_;
  Descriptor socket_;
  std::string url_;
  mutable std::mutex mutex_;
  std::vector<Request> requests_;
  std::thread listener_;
};

}  // namespace rootsmith::test
