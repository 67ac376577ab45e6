#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "base/error.hpp"
#include "base/stream.hpp"
#include "base/text.hpp"

namespace rootsmith::net {

struct Response {
  // 200 for a file:// that exists, 404 for one that does not.
  long status = 0;
  // Names are in lower case. The values of a repeated header are joined by ", ".
  std::map<std::string, std::string> headers;
  // All that did not go to the request's sink.
  std::string body;
  // The Location header as an absolute URL, or empty.
  std::string location;

  bool ok() const { return status >= 200 && status < 300; }
  // Empty if absent.
  std::string header(const std::string& lower_case_name) const;
};

struct Upload {
  std::uint64_t size = 0;
  // Fills the start of the buffer with the bytes at an offset, and returns their count.
  std::function<std::size_t(std::uint64_t offset, std::span<char> buffer)> read;

  static Upload of(std::string bytes);
};

struct Request {
  std::string method = "GET";
  // http, https or file.
  std::string url;
  // Each is "Name: value".
  Strings headers;
  std::optional<Upload> upload;
  // Credentials and an Authorization header never follow to another host, port or scheme.
  bool follow_redirects = true;
  // Called before the first byte goes to the sink.
  std::function<void(const Response&)> on_start;
  // Takes the body of a 2xx response. What it throws ends the transfer and is passed on.
  Sink sink;
  // The longest wait for a connection, or for the next byte.
  std::chrono::milliseconds stall_limit = std::chrono::seconds(30);
};

// The transfer ended without a complete response.
class TransferError : public Error {
 public:
  TransferError(std::string message, bool transient) : Error(std::move(message)), transient_(transient) {}
  // Whether trying again could help.
  bool transient() const { return transient_; }

  // Set if the server said that it is busy: how long it asks us to wait, or 0 if it did not say.
  std::optional<std::chrono::seconds> asked_wait;

 private:
  bool transient_;
};

// Blocking and interruptible. Safe to use from several threads; connections are reused.
// Honours the proxy variables, CURL_CA_BUNDLE, SSL_CERT_FILE and SSL_CERT_DIR.
class Http {
 public:
  // One attempt. Any status is a response; throws TransferError where there is none.
  Response send(const Request& request);

 private:
  using Handle = std::unique_ptr<void, void (*)(void*)>;
  Handle take_handle();

  std::mutex mutex_;
  std::vector<Handle> idle_;
};

// Whether a status says "not now" rather than "no".
bool is_transient(long status);

}  // namespace rootsmith::net
