#include "net/docker_login.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "base/base64.hpp"
#include "base/error.hpp"
#include "base/json.hpp"
#include "base/process.hpp"

namespace rootsmith::net {
namespace {

// Docker's file, and then the two that podman and skopeo read.
std::vector<fs::path> login_files() {
  if (const auto file = environment("REGISTRY_AUTH_FILE")) return {*file};
  const auto home = environment("HOME").value_or("/nonexistent");
  const auto runtime = environment("XDG_RUNTIME_DIR");
  return {
      environment("DOCKER_CONFIG").value_or(home + "/.docker") + "/config.json",
      runtime ? *runtime + "/containers/auth.json" : fmt::format("/run/containers/{}/auth.json", ::getuid()),
      environment("XDG_CONFIG_HOME").value_or(home + "/.config") + "/containers/auth.json"};
}

// Keys are hosts or, from older clients, whole URLs.
std::string host_of_key(std::string key) {
  if (const auto scheme = key.find("://"); scheme != key.npos)
    key = key.substr(scheme + 3, key.find('/', scheme + 3) - scheme - 3);
  return key == "index.docker.io" || key == "registry-1.docker.io" ? "docker.io" : key;
}

Json entry_for_host(const Json& config, const char* section, const std::string& host) {
  const auto entries = config.value(section, Json::object());
  for (const auto& [key, entry] : entries.items()) {
    if (host_of_key(key) == host) return entry;
  }
  return nullptr;
}

std::optional<Login> ask_helper(const std::string& name, const std::string& host) {
  const auto program = "docker-credential-" + name;
  const auto answer = run_process({.arguments = {program, "get"}},
                                  host == "docker.io" ? "https://index.docker.io/v1/" : host);
  if (answer.status != 0 && (answer.out + answer.err).find("credentials not found") != std::string::npos)
    return std::nullopt;
  // What a helper prints may hold a secret, so none of it is quoted.
  if (answer.status != 0) {
    throw Error(fmt::format("{} failed with status {}", program, answer.status),
                fmt::format("To see why, run: echo {} | {} get", host, program));
  }
  const auto found = Json::parse(answer.out);
  const Login login{found.value("Username", ""), found.value("Secret", "")};
  if (login.password.empty()) return std::nullopt;
  return login.user == "<token>" ? Login{.identity_token = login.password} : login;
}

std::optional<Login> login_in(const Json& config, const std::string& host) {
  const auto own_helper = entry_for_host(config, "credHelpers", host);
  const auto helper = own_helper.is_null() ? config.value("credsStore", "") : own_helper.get<std::string>();
  if (auto login = helper.empty() ? std::nullopt : ask_helper(helper, host)) return login;
  const auto entry = entry_for_host(config, "auths", host);
  if (entry.is_null()) return std::nullopt;
  Login login{entry.value("username", ""), entry.value("password", ""), entry.value("identitytoken", "")};
  if (const auto pair = from_base64(entry.value("auth", "")); pair.find(':') != pair.npos) {
    login.user = pair.substr(0, pair.find(':'));
    login.password = pair.substr(pair.find(':') + 1);
  }
  if (login.password.empty() && login.identity_token.empty()) return std::nullopt;
  return login;
}

std::optional<Login> login_in_file(const fs::path& file, const std::string& host) {
  std::error_code unreadable;
  if (!fs::exists(file, unreadable)) return std::nullopt;
  return with_context(file.string(), [&] {
    try {
      return login_in(Json::parse(read_file(file)), host_of_key(host));
    } catch (const Json::exception&) {
      // The parser's message would quote the text.
      throw Error("it, or its credential helper's answer, is not the JSON that Docker writes",
                  "Remove it, and run 'docker login " + host + "'.");
    }
  });
}

}  // namespace

std::optional<Login> find_login(const std::string& host) {
  for (const auto& file : login_files()) {
    if (auto login = login_in_file(file, host)) return login;
  }
  return std::nullopt;
}

}  // namespace rootsmith::net
