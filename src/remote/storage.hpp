#pragma once

#include <google/bytestream/bytestream.grpc.pb.h>

#include "remote/connection.hpp"

namespace rootsmith::remote {

using Blobs = std::map<Digest, std::uint64_t>;

// The server's files, by their digests. Small ones travel in batches, and large ones as streams.
class Storage {
 public:
  // Asks for the server's limits, and throws if it cannot serve.
  explicit Storage(const Connection& connection);

  Blobs missing_among(const Blobs& blobs) const;
  void upload_missing(const Blobs& blobs, const tree::Contents& from) const;
  // Checks each blob's digest. Throws DamagedStore if the server no longer has a blob.
  void download(const Blobs& blobs, tree::Contents& to) const;

 private:
  using Batch = std::vector<tree::Blob>;

  void transfer(const Blobs& blobs, const std::function<void(const Batch&)>& small,
                const std::function<void(const tree::Blob&)>& large) const;
  void upload_batch(const Batch& batch, const tree::Contents& from) const;
  void upload_stream(const tree::Blob& blob, const tree::Contents& from) const;
  std::uint64_t bytes_committed(const std::string& resource) const;
  void download_batch(const Batch& batch, tree::Contents& to) const;
  void download_stream(const tree::Blob& blob, const Sink& sink) const;
  std::string resource_name(const std::string& kind, const tree::Blob& blob) const;

  const Connection& connection_;
  std::unique_ptr<api::ContentAddressableStorage::Stub> batches_;
  std::unique_ptr<google::bytestream::ByteStream::Stub> streams_;
  // For a server that states no limit. Buildbarn states none, and is usually set to refuse over 2 MiB.
  std::uint64_t most_batch_bytes_ = 1 << 20;
};

}  // namespace rootsmith::remote
