#include "net/url.hpp"

#include <curl/curl.h>
#include <fmt/format.h>

#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"

namespace rootsmith::net {

std::string without_credentials(std::string url) {
  const auto scheme = url.find("://");
  if (scheme == std::string::npos || url.starts_with("file:")) return url;
  const auto host = scheme + 3;
  if (const auto at = url.rfind('@', url.find('/', host)); at != std::string::npos)
    url.erase(host, at + 1 - host);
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

std::string join_url(std::string_view base, std::string_view path) {
  std::string url(base.substr(0, base.find_last_not_of('/') + 1));
  for (const auto& name : split(path, '/')) {
    if (name != ".") url += "/" + escape(name);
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
