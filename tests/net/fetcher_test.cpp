#include "net/fetcher.hpp"

#include <fcntl.h>

#include <catch2/catch.hpp>

#include "net/scoped_environment.hpp"
#include "support/failures.hpp"
#include "support/programs.hpp"
#include "support/server.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;
using Reply = Server::Reply;

struct Fetching {
  Fetching() {
    for (int line = 0; payload.size() < 10'000; ++line) payload += std::to_string(line) + "\n";
    download = {
        .mirror = "test", .path = "pool/a+b c.deb", .sha256 = sha256(payload), .size = payload.size()};
  }

  void fetch_from(const Strings& mirrors) {
    for (const auto& mirror : mirrors) settings.mirrors.emplace("test", mirror);
    net::Fetcher(settings).download(download, file);
  }

  void fetch_url(const std::string& url) {
    net::Fetcher(settings).download({.url = url, .sha256 = download.sha256}, file);
  }

  Server::Handler serve(const std::function<void(const Server::Request&, Reply&)>& spoil = {}) const {
    return [this, spoil](const Server::Request& request) {
      auto reply = Server::bytes(request, payload);
      if (spoil) spoil(request, reply);
      return reply;
    };
  }

  bool is_whole() const { return read_file(file) == payload; }

  std::string payload;
  Download download;
  net::Settings settings{.first_retry_pause = std::chrono::milliseconds(1)};
  TempDir folder;
  fs::path file = folder / "file";
};

TEST_CASE_METHOD(Fetching, "a file comes from the first mirror that has its bytes") {
  const auto bad_reply =
      GENERATE_REF(Reply{.status = 404}, Reply{.status = 500}, Reply{.status = 401}, Reply{},
                   Reply{.body = "<html>Sign in</html>"}, Reply{.body = std::string(payload.size(), 'x')},
                   Reply{.body = payload + "more"}, Reply{.body = payload, .cut_after = 100},
                   Reply{.body = std::string(payload.size(), 'x'), .cut_after = 100});
  const Server bad([&](const Server::Request&) { return bad_reply; });
  const Server good(serve());
  const Server unused(serve());
  fetch_from({bad.url(), good.url() + "/debian/", unused.url()});
  CHECK(is_whole());
  CHECK(good.requests().at(0).path == "/debian/pool/a+b c.deb");
  CHECK(unused.requests().empty());
}

TEST_CASE_METHOD(Fetching, "when no mirror serves, the error tells what each did and how to set one") {
  const Server missing(folder.path());
  const Server failing([](const Server::Request&) { return Reply{.status = 500}; });
  const Server lying([](const Server::Request&) { return Reply{.body = "other"}; });
  CHECK_THAT(failure_of([&] {
               fetch_from({missing.url(), failing.url(), lying.url()});
             }),
             Contains(download.path) && Contains(missing.url() + ": not found (404)") &&
                 Contains(failing.url() + ": the server answered 500") &&
                 Contains(lying.url() + ": wrong bytes") && Contains("--mirror test=URL") &&
                 Contains("ROOTSMITH_MIRROR_TEST"));
  CHECK(missing.requests().size() == 1);
  CHECK(failing.requests().size() == 4);
  CHECK_FALSE(fs::exists(file));
}

TEST_CASE_METHOD(Fetching, "a passing fault is retried") {
  const int status = GENERATE(408, 429, 500, 503);
  const Server server(serve([&](const auto& request, Reply& reply) {
    if (request.number < 2) reply = {.status = status, .body = "busy"};
  }));
  fetch_from({server.url()});
  CHECK(is_whole());
  CHECK(server.requests().size() == 3);
}

TEST_CASE_METHOD(Fetching, "a transfer that is cut off goes on where it stopped, for as long as it gains") {
  const Server server(serve([](const auto&, Reply& reply) { reply.cut_after = 1500; }));
  fetch_from({server.url()});
  CHECK(is_whole());
  REQUIRE(server.requests().size() == 7);
  CHECK(server.requests()[6].header("range") == "bytes=9000-");
}

TEST_CASE_METHOD(Fetching, "a transfer that stalls is given up and resumed") {
  settings.stall_limit = std::chrono::milliseconds(500);
  const Server server(serve([](const auto& request, Reply& reply) {
    if (request.number == 0) reply = {.body = reply.body, .cut_after = 4000, .stall = true};
  }));
  fetch_from({server.url()});
  CHECK(is_whole());
  CHECK(server.requests().back().header("range") == "bytes=4000-");
}

TEST_CASE_METHOD(Fetching, "what an earlier run left is used, unless it is wrong") {
  const auto left = GENERATE_REF(payload.substr(0, 5000), payload, payload + "more", std::string("wrong"));
  const bool knows_ranges = GENERATE(true, false);
  write_file(file, left);
  const Server server(serve([&](const auto&, Reply& reply) {
    if (!knows_ranges) reply = {.body = payload};
  }));
  fetch_from({server.url()});
  CHECK(is_whole());
  CHECK(server.requests().at(0).header("range") == "bytes=" + std::to_string(left.size()) + "-");
  CHECK(server.requests().size() == (payload.starts_with(left) || !knows_ranges ? 1 : 2));
}

TEST_CASE_METHOD(Fetching, "a mirror that gave no answer goes last for later files") {
  const Server failing([](const Server::Request&) { return Reply{.status = 503}; });
  const Server good(serve());
  settings.mirrors = {{"test", failing.url()}, {"test", good.url()}};
  net::Fetcher fetcher(settings);
  for (const auto* name : {"a", "b", "c"}) fetcher.download(download, folder / name);
  CHECK(failing.requests().size() == 4);
  CHECK(good.requests().size() == 3);
}

TEST_CASE_METHOD(Fetching, "a folder is a mirror") {
  write_file(folder / "my mirror" / download.path, payload);
  fetch_from({GENERATE(as<std::string>(), "", "file://") + (folder / "my mirror").string()});
  CHECK(is_whole());
}

TEST_CASE_METHOD(Fetching, "offline, nothing is asked for") {
  const Server server(serve());
  settings.offline = true;
  CHECK_THAT(failure_of([&] { fetch_from({server.url()}); }), Contains("--offline"));
  CHECK(server.requests().empty());
}

TEST_CASE_METHOD(Fetching, "a password reaches its server, and neither another nor a message") {
  const Server other([](const Server::Request&) { return Reply{.status = 404}; });
  const Server server([&](const Server::Request&) {
    return Reply{302, "", {"Location: " + other.url() + "/x"}};
  });
  CHECK_THAT(failure_of([&] { fetch_from({replace_all(server.url(), "//", "//me:secret@")}); }),
             Contains(server.url()) && !Contains("secret"));
  CHECK(server.requests().at(0).header("authorization") == "Basic bWU6c2VjcmV0");
  CHECK(other.requests().at(0).header("authorization").empty());
}

TEST_CASE_METHOD(Fetching, "a server cannot redirect to a local file") {
  write_file(folder / "local", payload);
  const Server server([&](const Server::Request&) {
    return Reply{302, "", {"Location: file://" + (folder / "local").string()}};
  });
  CHECK_THAT(failure_of([&] { fetch_from({server.url()}); }), Contains("Protocol \"file\""));
}

TEST_CASE_METHOD(Fetching, "the proxy variables are honoured") {
  const Server origin(serve());
  const Server proxy(serve());
  const bool exempt = GENERATE(false, true);
  const ScopedEnvironment variables(
      {{"http_proxy", proxy.url()}, {"no_proxy", exempt ? "127.0.0.1" : ""}, {"NO_PROXY", ""}});
  fetch_url(origin.url() + "/file");
  CHECK(is_whole());
  CHECK(proxy.count(origin.url() + "/file") == (exempt ? 0 : 1));
  CHECK(origin.count("/file") == (exempt ? 1 : 0));
}

TEST_CASE_METHOD(Fetching, "a private CA is trusted only through the CA variables") {
  write_file(folder / "served", payload);
  shell(R"(
    mkdir ca
    openssl req -x509 -newkey ed25519 -nodes -keyout key.pem -out ca/ca.pem -subj /CN=test \
      -addext subjectAltName=IP:127.0.0.1
    openssl rehash ca)",
        folder.path());
  const auto log = Descriptor::open(folder / "log", O_WRONLY | O_CREAT);
  const Child server({.arguments = {"openssl", "s_server", "-WWW", "-accept", "127.0.0.1:0", "-key",
                                    "key.pem", "-cert", "ca/ca.pem"},
                      .folder = folder.path(),
                      .descriptors = {{1, log.get()}, {2, log.get()}}});
  const auto address =
      shell(R"(timeout 60 sh -c "until grep -o '127.0.0.1:[0-9]*' log; do sleep 0.05; done")", folder.path());
  const auto url = "https://" + std::string(trim(address)) + "/served";

  const ScopedEnvironment none({{"SSL_CERT_FILE", ""}, {"CURL_CA_BUNDLE", ""}, {"SSL_CERT_DIR", ""}});
  CHECK_THAT(failure_of([&] { fetch_url(url); }), Contains("certificate"));
  for (const std::string name : {"SSL_CERT_FILE", "CURL_CA_BUNDLE", "SSL_CERT_DIR"}) {
    const ScopedEnvironment one(Environment{{name, folder / (name.ends_with("DIR") ? "ca" : "ca/ca.pem")}});
    fetch_url(url);
    CHECK(is_whole());
    fs::remove(file);
  }
}

TEST_CASE_METHOD(Fetching, "a mirror that mishandles a range is asked for the whole file again") {
  const Server server(serve([&](const Server::Request& request, Reply& reply) {
    if (request.number == 0) reply.cut_after = 1000;
    if (reply.status == 206) reply.body = payload;
  }));
  fetch_from({server.url()});
  CHECK(read_file(file) == payload);
  CHECK(server.requests().size() == 3);
}

}  // namespace
}  // namespace rootsmith::test
