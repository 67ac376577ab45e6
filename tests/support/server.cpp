#include "support/server.hpp"

#include <fmt/format.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>

#include "support/relay.hpp"

namespace rootsmith::test {
namespace {

[[maybe_unused]] const bool loopback_needs_no_proxy =
    ::setenv("no_proxy", ("127.0.0.1," + environment("no_proxy").value_or("")).c_str(), 1) == 0;

// False once the client has hung up.
bool receive_more(const Descriptor& connection, std::string& text) {
  std::array<char, 4096> buffer{};
  const auto count = ::recv(connection.get(), buffer.data(), buffer.size(), 0);
  if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
  return count > 0;
}

Server::Request parse_request(const std::string& head) {
  const auto lines = split(head, '\n');
  Server::Request request{.path = split(lines.at(0), ' ').at(1), .method = split(lines.at(0), ' ').at(0)};
  auto& path = request.path;
  for (auto at = path.find('%'); at != std::string::npos; at = path.find('%', at + 1)) {
    path.replace(at, 3, 1, static_cast<char>(std::stoi(path.substr(at + 1, 2), nullptr, 16)));
  }
  for (std::size_t i = 1; i < lines.size(); ++i) {
    auto name = lines[i].substr(0, lines[i].find(':'));
    if (name == lines[i]) continue;
    std::transform(name.begin(), name.end(), name.begin(), [](unsigned char c) { return std::tolower(c); });
    request.headers[name] = trim(std::string_view(lines[i]).substr(name.size() + 1));
  }
  return request;
}

}  // namespace

Server::Server(Handler handler) : handler_(std::move(handler)) {
  auto [socket, port] = listen_on_loopback();
  socket_ = std::move(socket);
  url_ = fmt::format("http://127.0.0.1:{}", port);
  listener_ = std::thread([this] {
    std::vector<std::jthread> answering;
    for (int fd = 0; (fd = ::accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
      answering.emplace_back([this, fd] { answer(Descriptor(fd)); });
    }
  });
}

Server::Server(const fs::path& folder)
    : Server(Handler([folder](const Request& request) { return file(request, folder); })) {}

Server::~Server() {
  ::shutdown(socket_.get(), SHUT_RDWR);
  listener_.join();
}

void Server::answer(const Descriptor& connection) {
  std::string head;
  while (head.find("\r\n\r\n") == std::string::npos) {
    if (!receive_more(connection, head)) return;
  }
  const auto body_start = head.find("\r\n\r\n") + 4;
  auto request = parse_request(head.substr(0, body_start));
  request.body = head.substr(body_start);
  while (request.body.size() < std::stoul("0" + request.header("content-length"))) {
    if (!receive_more(connection, request.body)) return;
  }
  {
    const std::lock_guard lock(mutex_);
    request.number = requests_.size();
    requests_.push_back(request);
  }
  const auto reply = handler_(request);
  if (reply.hang_up) return;
  auto text = fmt::format("HTTP/1.1 {} Status\r\nConnection: close\r\nContent-Length: {}\r\n", reply.status,
                          reply.body.size());
  for (const auto& header : reply.headers) text += header + "\r\n";
  text += "\r\n" +
          reply.body.substr(0, head.starts_with("HEAD") ? 0 : reply.cut_after.value_or(reply.body.size()));
  ::send(connection.get(), text.data(), text.size(), MSG_NOSIGNAL);
  if (reply.stall) receive_more(connection, head);
}

std::vector<Server::Request> Server::requests() const {
  const std::lock_guard lock(mutex_);
  return requests_;
}

std::size_t Server::count(const std::string& part) const {
  const auto has_part = [&](const Request& request) { return request.path.find(part) != std::string::npos; };
  return static_cast<std::size_t>(std::ranges::count_if(requests(), has_part));
}

Server::Reply Server::bytes(const Request& request, const std::string& whole) {
  const auto range = request.header("range");
  if (range.empty()) return {.body = whole};
  const auto start = std::stoul(range.substr(range.find('=') + 1));
  if (start >= whole.size()) return {.status = 416};
  return {206,
          whole.substr(start),
          {fmt::format("Content-Range: bytes {}-{}/{}", start, whole.size() - 1, whole.size())}};
}

Server::Reply Server::file(const Request& request, const fs::path& folder) {
  const auto path = folder / request.path.substr(1);
  return fs::is_regular_file(path) ? bytes(request, read_file(path)) : Reply{.status = 404};
}

}  // namespace rootsmith::test
