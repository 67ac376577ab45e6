#include "net/http.hpp"

#include <curl/curl.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "net/url.hpp"

namespace rootsmith::net {
namespace {

constexpr std::size_t most_body_bytes = 256 << 20;
constexpr std::uint64_t least_size_to_announce = 1 << 20;

// The state of one transfer, as libcurl's callbacks see it.
struct Exchange {
  using Clock = std::chrono::steady_clock;

  const Request& request;
  CURL* handle;
  Response response;
  bool started = false;
  std::uint64_t sent = 0;
  Clock::time_point last_activity = Clock::now();
  // An exception may not cross libcurl's frames.
  std::exception_ptr failure;

  void read_status() {
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &response.status);
    if (response.status == 0) response.status = 200;
  }

  void take_header(std::string_view line) {
    if (line.starts_with("HTTP/")) response.headers.clear();
    const auto colon = line.find(':');
    if (colon == std::string_view::npos) return;
    auto& value = response.headers[lower_case(std::string(line.substr(0, colon)))];
    value.append(value.empty() ? "" : ", ").append(trim(line.substr(colon + 1)));
  }

  void take_body(std::string_view piece) {
    if (!std::exchange(started, true)) {
      read_status();
      if (response.ok() && request.on_start) request.on_start(response);
    }
    if (response.ok() && request.sink) return request.sink(piece);
    if (response.body.size() > most_body_bytes) throw TransferError("the response has no end", false);
    response.body += piece;
  }

  template <void (Exchange::*take)(std::string_view)>
  static std::size_t receive(char* bytes, std::size_t, std::size_t count, void* data) {
    auto& self = *static_cast<Exchange*>(data);
    try {
      (self.*take)({bytes, count});
      self.last_activity = Clock::now();
      return count;
    } catch (...) {
      self.failure = std::current_exception();
      return count + 1;
    }
  }

  static std::size_t supply(char* buffer, std::size_t, std::size_t room, void* data) {
    auto& self = *static_cast<Exchange*>(data);
    try {
      const auto wanted = std::min<std::uint64_t>(room, self.request.upload->size - self.sent);
      const auto count = wanted == 0 ? 0 : self.request.upload->read(self.sent, {buffer, wanted});
      self.sent += count;
      self.last_activity = Clock::now();
      return count;
    } catch (...) {
      self.failure = std::current_exception();
      return CURL_READFUNC_ABORT;
    }
  }

  static int rewind(void* data, curl_off_t offset, int) {
    static_cast<Exchange*>(data)->sent = static_cast<std::uint64_t>(offset);
    return CURL_SEEKFUNC_OK;
  }

  static int should_stop(void* data, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
    const auto& self = *static_cast<Exchange*>(data);
    return interrupted() || Clock::now() - self.last_activity > self.request.stall_limit ? 1 : 0;
  }
};

void set_connection_options(CURL* handle) {
  curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(handle, CURLOPT_USERAGENT, "rootsmith/" ROOTSMITH_VERSION);
  curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https,file");
  curl_easy_setopt(handle, CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(handle, CURLOPT_MAXREDIRS, 10L);
  curl_easy_setopt(handle, CURLOPT_BUFFERSIZE, 1L << 18);
  curl_easy_setopt(handle, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
  // libcurl reads the proxy variables itself, but leaves these to its callers.
  for (const auto* name : {"SSL_CERT_FILE", "CURL_CA_BUNDLE"}) {
    if (const auto file = environment(name)) curl_easy_setopt(handle, CURLOPT_CAINFO, file->c_str());
  }
  if (const auto folder = environment("SSL_CERT_DIR"))
    curl_easy_setopt(handle, CURLOPT_CAPATH, folder->c_str());
}

void set_request_options(Exchange& exchange) {
  auto* handle = exchange.handle;
  const auto& request = exchange.request;
  curl_easy_setopt(handle, CURLOPT_URL, replace_all(request.url, " ", "%20").c_str());
  curl_easy_setopt(handle, CURLOPT_FOLLOWLOCATION, request.follow_redirects ? 1L : 0L);
  curl_easy_setopt(handle, CURLOPT_HEADERFUNCTION, &Exchange::receive<&Exchange::take_header>);
  curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, &Exchange::receive<&Exchange::take_body>);
  curl_easy_setopt(handle, CURLOPT_READFUNCTION, &Exchange::supply);
  curl_easy_setopt(handle, CURLOPT_SEEKFUNCTION, &Exchange::rewind);
  curl_easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, &Exchange::should_stop);
  curl_easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
  for (const auto option :
       {CURLOPT_HEADERDATA, CURLOPT_WRITEDATA, CURLOPT_READDATA, CURLOPT_SEEKDATA, CURLOPT_XFERINFODATA}) {
    curl_easy_setopt(handle, option, &exchange);
  }
  if (request.upload) {
    curl_easy_setopt(handle, CURLOPT_UPLOAD, 1L);
    curl_easy_setopt(handle, CURLOPT_INFILESIZE_LARGE, static_cast<curl_off_t>(request.upload->size));
  }
  if (request.method == "HEAD") {
    curl_easy_setopt(handle, CURLOPT_NOBODY, 1L);
  } else if (request.method != "GET") {
    curl_easy_setopt(handle, CURLOPT_CUSTOMREQUEST, request.method.c_str());
  }
}

bool may_pass(CURLcode code) {
  constexpr std::array passing{CURLE_COULDNT_RESOLVE_HOST, CURLE_COULDNT_CONNECT,   CURLE_PARTIAL_FILE,
                               CURLE_OPERATION_TIMEDOUT,   CURLE_SSL_CONNECT_ERROR, CURLE_GOT_NOTHING,
                               CURLE_SEND_ERROR,           CURLE_RECV_ERROR,        CURLE_HTTP2,
                               CURLE_HTTP2_STREAM};
  return std::find(passing.begin(), passing.end(), code) != passing.end();
}

}  // namespace

std::string Response::header(const std::string& lower_case_name) const {
  const auto found = headers.find(lower_case_name);
  return found == headers.end() ? "" : found->second;
}

Upload Upload::of(std::string bytes) {
  const auto size = bytes.size();
  return {size, [kept = std::move(bytes)](std::uint64_t offset, std::span<char> buffer) {
            return kept.copy(buffer.data(), buffer.size(), offset);
          }};
}

bool is_transient(long status) { return status == 408 || status == 429 || (status >= 500 && status != 501); }

Http::Handle Http::take_handle() {
  [[maybe_unused]] static const auto initialized = curl_global_init(CURL_GLOBAL_DEFAULT);
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) return {curl_easy_init(), curl_easy_cleanup};
  auto handle = std::move(idle_.back());
  idle_.pop_back();
  return handle;
}

Response Http::send(const Request& request) {
  check_interrupt();
  auto handle = take_handle();
  Exchange exchange{.request = request, .handle = handle.get()};
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, curl_slist_free_all);
  for (const auto& header : request.headers)
    headers.reset(curl_slist_append(headers.release(), header.c_str()));
  // "Expect: 100-continue" costs a round trip, or a second if the server ignores it, so small uploads omit
  // it.
  if (request.upload && request.upload->size < least_size_to_announce)
    headers.reset(curl_slist_append(headers.release(), "Expect:"));
  std::array<char, CURL_ERROR_SIZE> detail{};
  set_connection_options(handle.get());
  set_request_options(exchange);
  curl_easy_setopt(handle.get(), CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(handle.get(), CURLOPT_ERRORBUFFER, detail.data());

  const auto code = curl_easy_perform(handle.get());
  check_interrupt();
  if (exchange.failure) std::rethrow_exception(exchange.failure);
  if (code == CURLE_FILE_COULDNT_READ_FILE) return {.status = 404};
  if (code == CURLE_ABORTED_BY_CALLBACK) throw TransferError("the server stopped answering", true);
  if (code != CURLE_OK)
    throw TransferError(detail[0] != 0 ? detail.data() : curl_easy_strerror(code), may_pass(code));

  exchange.read_status();
  if (const auto location = exchange.response.header("location"); !location.empty()) {
    const char* last_url = nullptr;
    curl_easy_getinfo(handle.get(), CURLINFO_EFFECTIVE_URL, &last_url);
    exchange.response.location = resolve_url(last_url, location);
  }
  curl_easy_reset(handle.get());
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(handle));
  return std::move(exchange.response);
}

}  // namespace rootsmith::net
