#pragma once

#include <set>
#include <vector>

#include "base/json.hpp"

// What rootsmith, rootsmith-remote and a worker agree on.
namespace rootsmith::store {

// A service with Bazel's Remote Execution API.
struct RemoteServer {
  // grpc://HOST:PORT or grpcs://HOST:PORT
  std::string address;
  std::string instance;
  std::vector<std::pair<std::string, std::string>> headers;
  // Sorted, as the protocol asks.
  std::set<std::pair<std::string, std::string>> properties;
  // PEM files.
  std::string authority;
  std::string client_certificate;
  std::string client_key;
  // The seconds that the user gives each step, or 0.
  unsigned timeout = 0;

  bool uses_tls() const { return address.starts_with("grpcs://"); }
  std::string host() const { return address.substr(address.find("://") + 3); }
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RemoteServer, address, instance, headers, properties, authority,
                                   client_certificate, client_key, timeout)

// Where a worker leaves its result: the tree, and the tree's files named by their digests.
inline constexpr auto worker_tree = "tree";
inline constexpr auto worker_files = "files";

}  // namespace rootsmith::store
