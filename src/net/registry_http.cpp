#include "net/registry_http.hpp"

#include <fmt/format.h>
#include <strings.h>

#include "base/base64.hpp"
#include "base/documents.hpp"
#include "net/challenge.hpp"
#include "net/docker_login.hpp"
#include "net/retries.hpp"
#include "net/url.hpp"

namespace rootsmith::net {
namespace {

constexpr int most_registry_redirects = 10;
constexpr auto accept_manifests =
    "Accept: application/vnd.oci.image.index.v1+json, application/vnd.oci.image.manifest.v1+json, "
    "application/vnd.docker.distribution.manifest.list.v2+json, "
    "application/vnd.docker.distribution.manifest.v2+json, */*;q=0.1";

// The scheme, host and port of a URL. The scheme's default port is left out.
std::string url_origin(const std::string& url) {
  auto origin = url.substr(0, url.find_first_of("/?#", url.find("://") + 3));
  if (origin.ends_with(origin.starts_with("https") ? ":443" : ":80")) origin.erase(origin.rfind(':'));
  return origin;
}

std::string url_host(const std::string& url) { return split(url, '/').at(1); }

std::string basic_authorization(const Login& login) {
  return "Basic " + to_base64(login.user + ":" + login.password);
}

}  // namespace

std::string RegistryHttp::fetch_token(const Access& access, const std::string& challenge) {
  const auto& [repository, writes] = access;
  const auto realm = challenge_parameter(challenge, "realm");
  if (!realm.starts_with("https://") &&
      !(realm.starts_with("http://") && repository.starts_with("http://"))) {
    throw Error("the registry names a token server that is not behind TLS: " + without_credentials(realm));
  }
  auto query = "service=" + escape(challenge_parameter(challenge, "service"));
  auto scopes = split(challenge_parameter(challenge, "scope"), ' ');
  if (scopes.empty())
    scopes = {"repository:" + repository.substr(repository.find("/v2/") + 4) +
              (writes ? ":pull,push" : ":pull")};
  for (const auto& scope : scopes) query += "&scope=" + escape(scope);
  Request request{.url = realm, .follow_redirects = false};
  const auto login = find_login(url_host(repository));
  if (login && !login->identity_token.empty()) {
    request.method = "POST";
    request.headers = {"Content-Type: application/x-www-form-urlencoded"};
    request.upload = Upload::of(query + "&grant_type=refresh_token&client_id=rootsmith&refresh_token=" +
                                escape(login->identity_token));
  } else {
    request.url += (realm.find('?') == realm.npos ? "?" : "&") + query;
    if (login) request.headers = {"Authorization: " + basic_authorization(*login)};
  }
  const auto response = http_.send(request);
  if (is_transient(response.status))
    throw busy_error(response, fmt::format("the token server answered {}", response.status));
  const auto answer = try_parse_json(response.body);
  for (const auto* key : {"token", "access_token"}) {
    if (!response.ok() || !answer.contains(key) || !answer[key].is_string()) continue;
    const std::string token = answer[key];
    if (!token.empty() && token.find_first_of("\r\n") == token.npos) return token;
  }
  return "";
}

std::string RegistryHttp::authorize(const Access& access, const std::string& challenge) {
  // A server may offer other schemes first.
  if (::strncasecmp(challenge.c_str(), "bearer", 6) == 0 ||
      !challenge_parameter(challenge, "realm").empty()) {
    const auto token = fetch_token(access, challenge);
    return token.empty() ? "" : "Bearer " + token;
  }
  const auto login = find_login(url_host(access.first));
  return login ? basic_authorization(*login) : "";
}

Response RegistryHttp::send(const std::string& repository, Request request) {
  const Access key(repository, request.method != "GET" && request.method != "HEAD");
  request.follow_redirects = false;
  request.headers.emplace_back(accept_manifests);
  std::unique_lock lock(mutex_);
  auto authorization = authorizations_[key];
  lock.unlock();
  bool renewed = false;
  for (int redirects = 0; redirects < most_registry_redirects;) {
    const bool at_home = url_origin(request.url) == url_origin(repository);
    auto attempt = request;
    if (at_home && !authorization.empty()) attempt.headers.push_back("Authorization: " + authorization);
    auto response = http_.send(attempt);
    if (response.status / 100 == 3 && response.location.starts_with("http")) {
      request.url = response.location;
      ++redirects;
      continue;
    }
    // The registry's error message may repeat the credentials that it was sent.
    if (!response.ok() && !authorization.empty())
      response.body = replace_all(response.body, authorization.substr(authorization.find(' ') + 1), "***");
    // Some registries answer 403, with no challenge, once a token has expired.
    const bool is_denied =
        response.status == 401 || (response.status == 403 && authorization.starts_with("Bearer"));
    if (!is_denied || !at_home || std::exchange(renewed, true)) return response;
    lock.lock();
    if (const auto challenge = response.header("www-authenticate"); !challenge.empty())
      challenges_[key] = challenge;
    // Another thread may have met the same challenge.
    if (authorizations_[key] == authorization) authorizations_[key] = authorize(key, challenges_[key]);
    authorization = authorizations_[key];
    lock.unlock();
    if (authorization.empty()) return response;
  }
  throw TransferError("the registry redirects without end", false);
}

Response RegistryHttp::send_pinned(Request request) {
  request.url.erase(0, registry_scheme.size());
  const auto repository = request.url.substr(0, request.url.rfind('/', request.url.rfind('/') - 1));
  return send(repository, std::move(request));
}

}  // namespace rootsmith::net
