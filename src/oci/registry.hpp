#pragma once

#include <atomic>

#include "base/download.hpp"
#include "base/files.hpp"
#include "net/mirrors.hpp"
#include "net/registry_http.hpp"
#include "oci/descriptor.hpp"
#include "oci/reference.hpp"

namespace rootsmith::oci {

// How many blobs move at once.
inline constexpr unsigned parallel_transfers = 4;

// The registry refused a request, and a retry would not help.
class Refused : public Error {
 public:
  Refused(long http_status, std::string message, std::string remedy)
      : Error(std::move(message), std::move(remedy)), status(http_status) {}

  bool is_denial() const { return status == 401 || status == 403; }

  long status;
};

// One repository, over the distribution API, with bounded retries. Safe to use from several threads.
class Registry {
 public:
  explicit Registry(Reference reference, net::Settings settings = {})
      : reference_(std::move(reference)), settings_(std::move(settings)) {}

  const Reference& reference() const { return reference_; }

  // By tag, or by a digest that is then checked. Nothing if there is none.
  std::optional<std::string> get_manifest(const std::string& version);
  // Returns whether the registry lists it among its subject's referrers by itself.
  bool put_manifest(const std::string& version, const std::string& media_type, const std::string& bytes);

  // Succeeds also if the tag is immutable and already has these bytes.
  void put_tag(const std::string& tag, const std::string& media_type, const std::string& bytes);
  // The descriptors of what is attached to a manifest.
  Json referrers(const Digest& subject);

  // Fetches a small blob, and checks its digest.
  std::string get_text(const tree::Blob& blob);
  bool has_blob(const Digest& digest);
  // Neither sends anything if the registry already has the blob.
  void put_blob(const tree::Blob& blob, const fs::path& file);
  void put_text(const std::string& bytes);
  // Fails now if writing would fail later, and sends no blob.
  void check_writable();

  // Describes a blob as a download for net::Fetcher. `kind` is "blobs" or "manifests".
  Download pinned(const std::string& kind, const tree::Blob& blob) const;

  std::size_t blobs_sent() const { return blobs_sent_; }
  std::uint64_t bytes_sent() const { return bytes_sent_; }

 private:
  net::Response with_retries(const std::function<net::Response()>& attempt);
  // Any status but 2xx is an error, except 404 to a request that only reads.
  net::Response exchange(net::Request request);
  net::Response start_upload();
  void upload(const Digest& digest, const net::Upload& content);

  Reference reference_;
  net::Settings settings_;
  net::RegistryHttp http_;
  std::atomic<std::size_t> blobs_sent_ = 0;
  std::atomic<std::uint64_t> bytes_sent_ = 0;
};

}  // namespace rootsmith::oci
