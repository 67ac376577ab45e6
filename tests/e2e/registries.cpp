#include "registries.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <catch2/catch.hpp>

#include "base/base64.hpp"
#include "base/digest.hpp"
#include "base/interrupt.hpp"
#include "base/pattern.hpp"
#include "support/programs.hpp"

namespace rootsmith::test {

DockerRegistry::DockerRegistry(Access access) {
  std::string settings =
      "version: 0.1\nstorage: {filesystem: {rootdirectory: data}}\nhttp:\n  addr: 127.0.0.1:0\n";
  if (access != Access::plain) {
    shell(R"(mkdir authority
      openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out authority/ca.crt -subj /CN=test -addext subjectAltName=IP:127.0.0.1
      perl -e 'print "$ARGV[0]:", crypt($ARGV[1], q($2b$04$abcdefghijklmnopqrstuu)), "\n"' "$1" "$2" >users)",
          folder_.path(), {registry_user, registry_password});
    settings += access == Access::token_server ? token_settings()
                                               : "  tls: {certificate: authority/ca.crt, key: key}\nauth: "
                                                 "{htpasswd: {realm: test, path: users}}\n";
  }
  write_file(folder_ / "config.yml", settings);
  const auto log = Descriptor::open(folder_ / "log", O_WRONLY | O_CREAT | O_APPEND);
  process_.emplace(Process{.arguments = {"docker-registry", "serve", "config.yml"},
                           .folder = folder_.path(),
                           .descriptors = {{1, log.get()}, {2, log.get()}}});
  const Pattern listening("listening on (127.0.0.1:[0-9]+)[^0-9]");
  for (int waits = 0; host_.empty() && waits < 1500; ++waits) {
    pause_for(std::chrono::milliseconds(20));
    if (const auto found = listening.groups(read_file(folder_ / "log")); !found.empty()) host_ = found[1];
  }
  INFO(read_file(folder_ / "log"));
  REQUIRE(!host_.empty());
}

std::string DockerRegistry::token_settings() {
  const auto token = [&](const std::string& actions) {
    return shell(R"sh(encode() { basenc --base64url -w0 | tr -d =; }
      head=$(printf '{"typ":"JWT","alg":"RS256","x5c":["%s"]}' "$(grep -v -- ---- authority/ca.crt | tr -d '\n')" | encode)
      claims=$(jq -nc --argjson actions "$1" '{iss: "test", aud: "test", sub: "x", nbf: 0, exp: (now + 3600 | floor),
        access: [{type: "repository", name: "team/image", actions: $actions}]}' | encode)
      printf '{"token": "%s"}' "$head.$claims.$(printf %s "$head.$claims" | openssl dgst -sha256 -sign key | encode)")sh",
                 folder_.path(), {actions});
  };
  tokens_.emplace([reader = token(R"(["pull"])"),
                   writer = token(R"(["pull", "push"])")](const Server::Request& request) {
    const auto given = request.header("authorization");
    const bool known = given == "Basic " + to_base64(registry_user + ":" + registry_password) ||
                       request.body.ends_with("&refresh_token=refresh");
    if (!known && !given.empty()) return Server::Reply{.status = 401};
    return Server::Reply{
        .body = known && (request.path + request.body).find("push") != std::string::npos ? writer : reader};
  });
  return fmt::format(
      "auth: {{token: {{realm: '{}/token', service: test, issuer: test, rootcertbundle: "
      "authority/ca.crt}}}}\n",
      tokens_->url());
}

std::size_t DockerRegistry::blobs_received() const {
  return std::stoul(shell("find data -path '*/_layers/*' -name link | wc -l", folder_.path()));
}

fs::path DockerRegistry::blob_file(const std::string& digest) const {
  const auto hex = digest.substr(digest.find(':') + 1);
  return folder_ / "data/docker/registry/v2/blobs/sha256" / hex.substr(0, 2) / hex / "data";
}

MemoryRegistry::MemoryRegistry(Fault fault)
    : server_(Server::Handler([this, fault](const Server::Request& request) {
        const auto faulty = fault ? fault(request) : std::nullopt;
        return faulty ? *faulty : answer(request);
      })) {}

std::string MemoryRegistry::put(const std::string& bytes, const std::string& tag) {
  auto digest = "sha256:" + sha256(bytes).hex();
  const std::lock_guard lock(mutex_);
  held_[digest] = held_[tag] = bytes;
  return digest;
}

std::optional<std::string> MemoryRegistry::get(const std::string& name) {
  const std::lock_guard lock(mutex_);
  return held_.contains(name) ? std::optional(held_[name]) : std::nullopt;
}

Server::Reply MemoryRegistry::answer(const Server::Request& request) {
  const auto name = request.path.substr(request.path.rfind('/') + 1);
  if (request.method == "POST") return {.status = 202, .headers = {"Location: ../uploads/place?state=kept"}};
  if (request.method == "PATCH") return {.status = 201};
  if (request.method == "PUT" && name.starts_with("place")) {
    return {.status = name == "place?state=kept&digest=" + put(request.body) ? 201 : 400};
  }
  if (request.method == "PUT")
    return {.status = 201, .headers = {"Docker-Content-Digest: " + put(request.body, name)}};
  if (request.path.find("/referrers/") != std::string::npos) return {.status = 404};
  const auto found = get(name);
  return found ? Server::Reply{.body = *found} : Server::Reply{.status = 404};
}

}  // namespace rootsmith::test
