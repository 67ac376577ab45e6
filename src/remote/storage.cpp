#include "remote/storage.hpp"

#include <fmt/format.h>

#include <random>
#include <set>

#include "base/parallel.hpp"
#include "store/store.hpp"

namespace rootsmith::remote {
namespace {

namespace bytestream = google::bytestream;
using Batches = api::ContentAddressableStorage::Stub;

// What a digest and its framing take in a message.
constexpr std::uint64_t entry_bytes = 128;
// Whatever a server states, gRPC takes only 4 MiB by default.
constexpr std::uint64_t largest_batch = 3 << 20;
constexpr std::size_t piece_bytes = 256 << 10;
constexpr unsigned transfers_at_once = 4;

std::string random_uuid() {
  std::random_device random;
  return fmt::format("{:08x}-{:04x}-4{:03x}-8{:03x}-{:04x}{:08x}", random(), random() & 0xffff,
                     random() & 0xfff, random() & 0xfff, random() & 0xffff, random());
}

void require_blob(const tree::Blob& expected, const tree::Blob& received) {
  if (received != expected)
    throw Error("it sent other bytes for " + expected.digest.hex(), "Have its storage checked.");
}

// A batch can pass while single blobs of it fail. `attempt` gives an entry for each blob that it is asked
// for, and is asked again for those that failed.
template <typename Attempt>
void until_all_pass(std::vector<tree::Blob> left, const Attempt& attempt) {
  for (Patience patience; !left.empty();) {
    std::set<Digest> failed;
    std::optional<Refusal> refusal;
    const auto response = attempt(left);
    for (const auto& entry : response.responses()) {
      if (entry.status().code() == grpc::OK) continue;
      if (!refusal.emplace(entry.status()).may_pass()) throw Refusal(*refusal);
      failed.insert(from_message(entry.digest()).digest);
    }
    if (!refusal) return;
    if (std::erase_if(left, [&](const auto& blob) { return !failed.contains(blob.digest); }) > 0)
      patience.renew();
    patience.bear(*refusal);
  }
}

}  // namespace

Storage::Storage(const Connection& connection)
    : connection_(connection),
      batches_(api::ContentAddressableStorage::NewStub(connection.channel)),
      streams_(bytestream::ByteStream::NewStub(connection.channel)) {
  const auto able = connection.ask(api::Capabilities::NewStub(connection.channel),
                                   &api::Capabilities::Stub::GetCapabilities, api::GetCapabilitiesRequest());
  if (!able.execution_capabilities().exec_enabled())
    throw Error("it is only a cache, and runs nothing", "Check its address, and --remote-instance.");
  const auto& cache = able.cache_capabilities();
  if (std::ranges::count(cache.digest_function(), api::DigestFunction::SHA256) == 0)
    throw Error("it does not name files by SHA-256", "Use an instance that does.");
  if (cache.max_batch_total_size_bytes() > 0)
    most_batch_bytes_ = std::min<std::uint64_t>(largest_batch, cache.max_batch_total_size_bytes());
}

Blobs Storage::missing_among(const Blobs& blobs) const {
  Blobs missing;
  for (auto next = blobs.begin(); next != blobs.end();) {
    api::FindMissingBlobsRequest request;
    for (std::uint64_t bytes = 0; next != blobs.end() && bytes < most_batch_bytes_ / 2; ++next) {
      if (next->second > 0) *request.add_blob_digests() = to_message({next->first, next->second});
      bytes += entry_bytes;
    }
    const auto response = connection_.ask(batches_, &Batches::FindMissingBlobs, request);
    for (const auto& digest : response.missing_blob_digests()) {
      if (const auto asked = blobs.find(from_message(digest).digest); asked != blobs.end())
        missing.insert(*asked);
    }
  }
  return missing;
}

void Storage::transfer(const Blobs& blobs, const std::function<void(const Batch&)>& small,
                       const std::function<void(const tree::Blob&)>& large) const {
  std::vector<Batch> batches;
  Batch streams;
  std::uint64_t room = 0;
  for (const auto& [digest, size] : blobs) {
    if (size + entry_bytes > most_batch_bytes_) {
      streams.push_back({digest, size});
      continue;
    }
    if (size + entry_bytes > room) {
      batches.emplace_back();
      room = most_batch_bytes_;
    }
    batches.back().push_back({digest, size});
    room -= size + entry_bytes;
  }
  parallel_for(streams.size() + batches.size(), transfers_at_once, [&](std::size_t i) {
    i < streams.size() ? large(streams[i]) : small(batches[i - streams.size()]);
  });
}

void Storage::upload_missing(const Blobs& blobs, const tree::Contents& from) const {
  transfer(
      missing_among(blobs), [&](const Batch& batch) { upload_batch(batch, from); },
      [&](const tree::Blob& blob) { upload_stream(blob, from); });
}

void Storage::upload_batch(const Batch& batch, const tree::Contents& from) const {
  until_all_pass(batch, [&](const Batch& left) {
    api::BatchUpdateBlobsRequest request;
    for (const auto& blob : left) {
      auto& entry = *request.add_requests();
      *entry.mutable_digest() = to_message(blob);
      entry.set_data(from.read_text(blob.digest));
    }
    return connection_.ask(batches_, &Batches::BatchUpdateBlobs, std::move(request));
  });
}

std::string Storage::resource_name(const std::string& kind, const tree::Blob& blob) const {
  const auto& instance = connection_.server.instance;
  return fmt::format("{}{}{}/{}/{}", instance, instance.empty() ? "" : "/", kind, blob.digest.hex(),
                     blob.size);
}

// 0 where the server does not say.
std::uint64_t Storage::bytes_committed(const std::string& resource) const {
  bytestream::QueryWriteStatusRequest request;
  request.set_resource_name(resource);
  bytestream::QueryWriteStatusResponse response;
  return streams_->QueryWriteStatus(Call(connection_).context(), request, &response).ok()
             ? response.committed_size()
             : 0;
}

void Storage::upload_stream(const tree::Blob& blob, const tree::Contents& from) const {
  std::string resource;
  std::uint64_t furthest = 0;
  with_retries([&](Patience& patience) {
    const auto start = resource.empty() ? 0 : bytes_committed(resource);
    if (start == blob.size) return;
    if (start > std::exchange(furthest, std::max(start, furthest))) patience.renew();
    if (start == 0) resource = resource_name("uploads/" + random_uuid() + "/blobs", blob);
    Call call(connection_);
    bytestream::WriteResponse response;
    const auto writer = streams_->Write(call.context(), &response);
    bytestream::WriteRequest request;
    request.set_resource_name(resource);
    std::uint64_t offset = 0;
    // The server ends the call early if another client has sent the same file.
    bool is_open = true;
    from.read(blob.digest, [&](std::string_view bytes) {
      while (is_open && !bytes.empty()) {
        const auto piece = bytes.substr(0, offset < start ? start - offset : piece_bytes);
        if (offset >= start) {
          request.set_write_offset(static_cast<std::int64_t>(offset));
          request.set_data(piece.data(), piece.size());
          request.set_finish_write(offset + piece.size() == blob.size);
          is_open = writer->Write(request);
          call.note_progress();
        }
        offset += piece.size();
        bytes.remove_prefix(piece.size());
      }
    });
    writer->WritesDone();
    call.finish(writer->Finish());
  });
}

void Storage::download(const Blobs& blobs, tree::Contents& to) const {
  try {
    transfer(
        blobs, [&](const Batch& batch) { download_batch(batch, to); },
        [&](const tree::Blob& blob) {
          require_blob(blob, to.add([&](const Sink& sink) { download_stream(blob, sink); }));
        });
  } catch (const Refusal& refusal) {
    if (refusal.code == grpc::NOT_FOUND) throw store::DamagedStore(blobs.begin()->first);
    throw;
  }
}

void Storage::download_batch(const Batch& batch, tree::Contents& to) const {
  std::map<Digest, tree::Blob> received;
  until_all_pass(batch, [&](const Batch& left) {
    api::BatchReadBlobsRequest request;
    for (const auto& blob : left) {
      if (blob.size == 0) received[blob.digest] = to.add_text("");
      if (blob.size > 0) *request.add_digests() = to_message(blob);
    }
    auto response = connection_.ask(batches_, &Batches::BatchReadBlobs, request);
    for (const auto& entry : response.responses()) {
      if (entry.status().code() == grpc::OK)
        received[from_message(entry.digest()).digest] = to.add_text(entry.data());
    }
    return response;
  });
  for (const auto& blob : batch) require_blob(blob, received[blob.digest]);
}

void Storage::download_stream(const tree::Blob& blob, const Sink& sink) const {
  bytestream::ReadRequest request;
  request.set_resource_name(resource_name("blobs", blob));
  with_retries([&](Patience& patience) {
    if (blob.size == static_cast<std::uint64_t>(request.read_offset())) return;
    Call call(connection_);
    const auto reader = streams_->Read(call.context(), request);
    for (bytestream::ReadResponse response; reader->Read(&response);) {
      request.set_read_offset(request.read_offset() + std::ssize(response.data()));
      if (static_cast<std::uint64_t>(request.read_offset()) > blob.size) require_blob(blob, {});
      sink(response.data());
      call.note_progress();
      patience.renew();
    }
    call.finish(reader->Finish());
  });
}

}  // namespace rootsmith::remote
