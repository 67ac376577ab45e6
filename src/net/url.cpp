#include "net/url.hpp"

#include <curl/curl.h>
#include <fmt/format.h>

#include <memory>

#include "base/error.hpp"
#include "base/pattern.hpp"

namespace rootsmith::net {

namespace {

// The parameters of a URL's query, each as NAME=VALUE.
Strings query_of(const std::string& url) {
  const auto start = url.find('?');
  return start == url.npos || url.starts_with("file:") ? Strings() : split(url.substr(start + 1), '&');
}

// Matches a password, which may have a bare '/' if it cannot be a port, or a token in place of the user.
const Pattern& user_part() {
  static const Pattern pattern(
      "^[^/]*://(([^[/:?@]*):([^/?]*|[0-9]*[^0-9/?][^?]*)|([^/:?]{16,}|[^/:?]*[A-Z0-9][^/:?]{4,}))@");
  return pattern;
}

std::string parameter_name(const std::string& parameter) {
  return lower_case(parameter.substr(0, parameter.find('=')));
}

}  // namespace

std::string without_credentials(std::string url) {
  // These parameters say which file is meant, and are no secret.
  static const Pattern harmless(
      "^(a|arch|at|branch|commit|dl|download|export|f|file|filename|format|h|id|inline|job|name|os|p|path|r|"
      "raw|ref|"
      "ref_type|rev|revision|sf|sha|tag|type|v|version|viasf)$");
  auto query = query_of(url);
  if (query.empty()) return without_user(url);
  std::erase_if(query, [](const auto& parameter) { return !harmless.match(parameter_name(parameter)); });
  return without_user(url.substr(0, url.find('?'))) + (query.empty() ? "" : "?" + join(query, "&"));
}

Strings credentials_of(const std::string& url) {
  static const Pattern conda("^[^/]*://[^/]*/t/([^/]{8,})/");
  static const Pattern secret("token|secret|pass|key$|^sig$|signature|credential|auth$|^jwt$");
  Strings found;
  if (const auto parts = user_part().groups(url); !parts.empty()) found.push_back(parts[3] + parts[4]);
  if (const auto parts = conda.groups(url); !parts.empty()) found.push_back(parts[1]);
  for (const auto& parameter : query_of(url)) {
    if (!secret.groups(parameter_name(parameter)).empty())
      found.push_back(parameter.substr(parameter.find('=') + 1));
  }
  return found;
}

std::string without_user(std::string url) {
  const auto scheme = url.find("://");
  if (scheme == std::string::npos || url.starts_with("file:")) return url;
  const auto host = scheme + 3;
  if (const auto at = url.rfind('@', url.find('/', host)); at != std::string::npos) {
    url.erase(host, at + 1 - host);
  } else if (const auto parts = user_part().groups(url); !parts.empty()) {
    url.erase(host, parts[0].size() - host);
  }
  if (const auto path = url.find('/', host); path != std::string::npos && url.compare(path, 3, "/t/") == 0) {
    if (const auto end = url.find('/', path + 3); end != std::string::npos) url.erase(path, end - path);
  }
  return url;
}

std::string escape(std::string_view text) {
  std::string escaped;
  for (const unsigned char c : text) {
    // '+' is escaped too, as S3 reads it as a space.
    const bool plain = std::isalnum(c) != 0 || std::string_view("-._~").find(c) != std::string_view::npos;
    escaped += plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
  }
  return escaped;
}

std::string unescape(const std::string& text) {
  const std::unique_ptr<char, void (*)(void*)> plain(curl_easy_unescape(nullptr, text.c_str(), 0, nullptr),
                                                     curl_free);
  return text_or_empty(plain.get());
}

std::string join_url(std::string_view base, std::string_view path) {
  std::string url(base.substr(0, base.find_last_not_of('/') + 1));
  for (const auto& name : split(path, '/')) {
    // A Go module proxy may not recognize "@v" if it is escaped.
    if (name != ".") url += "/" + (name == "@v" ? name : escape(name));
  }
  return url;
}

std::string resolve_url(const std::string& base, const std::string& reference) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> url(curl_url(), curl_url_cleanup);
  char* text = nullptr;
  if (curl_url_set(url.get(), CURLUPART_URL, base.c_str(), 0) != CURLUE_OK ||
      curl_url_set(url.get(), CURLUPART_URL, reference.c_str(), CURLU_ALLOW_SPACE) != CURLUE_OK ||
      curl_url_get(url.get(), CURLUPART_URL, &text, 0) != CURLUE_OK) {
    throw Error(fmt::format("{} points to '{}', which is not a URL", without_credentials(base),
                            without_credentials(reference)));
  }
  const std::unique_ptr<char, void (*)(void*)> owner(text, curl_free);
  return text;
}

}  // namespace rootsmith::net
