#pragma once

#include "net/http.hpp"

namespace rootsmith::net {

// Marks a pinned URL as a registry's, as in oci+https://HOST/v2/NAME/blobs/sha256:HEX.
inline constexpr std::string_view registry_scheme = "oci+";

// HTTP that answers a container registry's Basic and Bearer challenges. Safe to use from several threads.
class RegistryHttp {
 public:
  // One attempt. `repository` is https://HOST/v2/NAME, and no other origin sees an Authorization header.
  Response send(const std::string& repository, Request request);
  // For a URL that begins with registry_scheme.
  Response send_pinned(Request request);

 private:
  std::string authorize(const std::string& repository, const std::string& challenge);
  std::string fetch_token(const std::string& repository, const std::string& challenge);

  Http http_;
  std::mutex mutex_;
  // By repository, and whether it is for writing.
  std::map<std::pair<std::string, bool>, std::string> authorizations_;
};

}  // namespace rootsmith::net
