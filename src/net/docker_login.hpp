#pragma once

#include <optional>
#include <string>

namespace rootsmith::net {

struct Login {
  std::string user;
  std::string password;
  // An OAuth refresh token, instead of the two above.
  std::string identity_token;
};

// What Docker's or podman's file, or the credential helper that it names, holds for HOST[:PORT].
std::optional<Login> find_login(const std::string& host);

}  // namespace rootsmith::net
