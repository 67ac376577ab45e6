#pragma once

#include "base/process.hpp"
#include "support/server.hpp"

namespace rootsmith::test {

inline const std::string registry_user = "builder";
inline const std::string registry_password = "s3cret:with spaces";

// Debian's docker-registry, on loopback.
class DockerRegistry {
 public:
  enum class Access {
    plain,
    tls_and_password,
    // This uses no TLS. Anybody may pull team/image. Pushing takes the user's login or the refresh token
    // "refresh".
    token_server,
  };

  explicit DockerRegistry(Access access = Access::plain);

  // "127.0.0.1:PORT"
  const std::string& host() const { return host_; }
  std::string url(const std::string& name) const { return "http://" + host_ + "/" + name; }
  // A folder that holds ca.crt.
  fs::path authority() const { return folder_ / "authority"; }
  // Counts the uploaded blobs in the registry's own storage.
  std::size_t blobs_received() const;
  fs::path blob_file(const std::string& digest) const;

 private:
  std::string token_settings();

  TempDir folder_;
  std::optional<Server> tokens_;
  std::optional<Child> process_;
  std::string host_;
};

// The repository "team/image" in memory, for answers that docker-registry never gives.
class MemoryRegistry {
 public:
  // A fault sees each request first. If it returns nothing, the registry answers as usual.
  using Fault = std::function<std::optional<Server::Reply>(const Server::Request&)>;

  explicit MemoryRegistry(Fault fault = {});

  std::string reference() const { return server_.url() + "/team/image"; }
  const Server& server() const { return server_; }
  // Stores a blob or a manifest, which `get` then finds by tag or digest. Returns the digest.
  std::string put(const std::string& bytes, const std::string& tag = "");
  std::optional<std::string> get(const std::string& name);

 private:
  Server::Reply answer(const Server::Request& request);

  std::mutex mutex_;
  std::map<std::string, std::string> held_;
  Server server_;
};

}  // namespace rootsmith::test
