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
  // A repository, and whether it is for writing.
  using Access = std::pair<std::string, bool>;

  std::string authorize(const Access& access, const std::string& challenge);
  std::string fetch_token(const Access& access, const std::string& challenge);

  Http http_;
  std::mutex mutex_;
  std::map<Access, std::string> authorizations_;
  std::map<Access, std::string> challenges_;
};

}  // namespace rootsmith::net
