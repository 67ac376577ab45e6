#include "oci/registry.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "base/documents.hpp"
#include "base/progress.hpp"
#include "net/retries.hpp"

namespace rootsmith::oci {
namespace {

std::string refusal_text(const net::Response& response) {
  auto text = fmt::format("the registry answered {}", response.status);
  const auto body = try_parse_json(response.body);
  if (!body.contains("errors")) return text;
  for (const auto& error : body["errors"]) {
    if (error.contains("code")) text += " " + error["code"].dump();
    // A denial may repeat a password.
    if (response.status == 401 || response.status == 403) continue;
    for (const auto* key : {"message", "detail"}) {
      if (error.contains(key) && !error[key].is_null()) text += ": " + error[key].dump().substr(0, 300);
    }
  }
  return text;
}

}  // namespace

net::Response Registry::with_retries(const std::function<net::Response()>& attempt) {
  return with_context(reference_.repository(), [&] {
    if (settings_.offline)
      throw Error("--offline forbids reaching a registry", "Run once without --offline.");
    for (net::Retries retries(settings_);;) {
      try {
        return attempt();
      } catch (const net::TransferError& error) {
        if (retries.wait_after(error)) continue;
        throw Error(error.what(),
                    error.asked_wait        ? "It is busy, or limits this client's rate. Try again later."
                    : reference_.plain_http ? "Check the address, and that the registry is up."
                                            : "For a private CA, set SSL_CERT_FILE to its certificate. For a "
                                              "registry with no TLS, write http:// before its name.");
      }
    }
  });
}

net::Response Registry::exchange(net::Request request) {
  const bool reads = request.method == "GET" || request.method == "HEAD";
  // A registry may take minutes to move a large blob into its storage before it answers.
  request.stall_limit = settings_.stall_limit * (reads ? 1 : 10);
  auto response = http_.send(reference_.url(), std::move(request));
  if (response.ok() || (reads && response.status == 404)) return response;
  if (net::is_transient(response.status)) throw net::busy_error(response, refusal_text(response));
  const bool denied = response.status == 401 || response.status == 403;
  throw Refused(response.status, refusal_text(response),
                denied ? fmt::format("Run 'docker login {}' as a user who may {} there.", reference_.host,
                                     reads ? "pull" : "push")
                       : "");
}

std::optional<std::string> Registry::get_manifest(const std::string& version) {
  auto response = with_retries([&] { return exchange({.url = reference_.url() + "/manifests/" + version}); });
  if (!response.ok()) return std::nullopt;
  if (version.find(':') != version.npos && digest_text(sha256(response.body)) != version) {
    throw Error(fmt::format("{}: the registry sent other bytes than {}", reference_.repository(), version));
  }
  return std::move(response.body);
}

bool Registry::put_manifest(const std::string& version, const std::string& media_type,
                            const std::string& bytes) {
  const net::Request request{.method = "PUT",
                             .url = reference_.url() + "/manifests/" + version,
                             .headers = {"Content-Type: " + media_type},
                             .upload = net::Upload::of(bytes)};
  const auto response = with_retries([&] { return exchange(request); });
  if (const auto stored = response.header("docker-content-digest");
      stored.starts_with("sha256:") && stored != digest_text(sha256(bytes))) {
    throw Error(fmt::format("{}: the registry changed the manifest, to {}", reference_.repository(), stored));
  }
  return !response.header("oci-subject").empty();
}

void Registry::put_tag(const std::string& tag, const std::string& media_type, const std::string& bytes) {
  try {
    put_manifest(tag, media_type, bytes);
  } catch (const Refused&) {
    if (get_manifest(tag) != bytes) throw;
  }
}

Json Registry::referrers(const Digest& subject) {
  Json index;
  try {
    index =
        try_parse_json(with_retries([&] {
                         return exchange({.url = reference_.url() + "/referrers/" + digest_text(subject)});
                       }).body);
  } catch (const Refused& refusal) {
    // Not every registry that lacks this call answers 404.
    if (refusal.is_denial()) throw;
  }
  if (!index.contains("manifests")) index = try_parse_json(get_manifest(referrers_tag(subject)).value_or(""));
  return index.contains("manifests") ? index["manifests"] : Json::array();
}

std::string Registry::get_text(const tree::Blob& blob) {
  auto response = with_retries(
      [&] { return exchange({.url = reference_.url() + "/blobs/" + digest_text(blob.digest)}); });
  if (blob_of(response.body) != blob)
    throw Error(fmt::format("{}: the registry has lost or damaged {}", reference_.repository(),
                            digest_text(blob.digest)));
  return std::move(response.body);
}

bool Registry::has_blob(const Digest& digest) {
  const net::Request request{.method = "HEAD", .url = reference_.url() + "/blobs/" + digest_text(digest)};
  return with_retries([&] { return exchange(request); }).ok();
}

net::Response Registry::start_upload() {
  auto response = exchange(
      {.method = "POST", .url = reference_.url() + "/blobs/uploads/", .upload = net::Upload::of("")});
  if (!response.location.starts_with("http")) throw Error("the registry named no place for an upload");
  return response;
}

void Registry::check_writable() {
  const auto place = with_retries([&] { return start_upload(); }).location;
  // Cancel the upload. A registry need not support that, and then drops it later by itself.
  with_retries([&] { return http_.send(reference_.url(), {.method = "DELETE", .url = place}); });
}

// Uploads in one PUT, because registries disagree on how to answer chunked uploads.
void Registry::upload(const Digest& digest, const net::Upload& content) {
  if (has_blob(digest)) return;
  progress::Task task(fmt::format("send {} ({})", digest.hex().substr(0, 12), human_size(content.size)));
  bool is_again = false;
  with_retries([&] {
    // The last attempt may have succeeded, with only its answer lost.
    const net::Request look{.method = "HEAD", .url = reference_.url() + "/blobs/" + digest_text(digest)};
    if (std::exchange(is_again, true) && exchange(look).ok()) return net::Response();
    const auto place = start_upload().location;
    try {
      return exchange(
          {.method = "PUT",
           .url = place + (place.find('?') == place.npos ? "?" : "&") + "digest=" + digest_text(digest),
           .headers = {"Content-Type: application/octet-stream"},
           .upload = content});
    } catch (const Refused& refusal) {
      // libcurl repeats a request if a reused connection drops, and by then the upload's location is gone.
      if (refusal.status == 404 || refusal.status == 416) throw net::TransferError(refusal.what(), true);
      throw;
    }
  });
  ++blobs_sent_;
  bytes_sent_ += content.size;
}

void Registry::put_blob(const tree::Blob& blob, const fs::path& file) {
  const auto source = Descriptor::open(file, O_RDONLY);
  const auto read = [&](std::uint64_t offset, std::span<char> buffer) {
    const auto count = ::pread(source.get(), buffer.data(), buffer.size(), static_cast<off_t>(offset));
    if (count <= 0) throw Error(file.string() + ": cannot read it to its end");
    return static_cast<std::size_t>(count);
  };
  upload(blob.digest, {blob.size, read});
}

void Registry::put_text(const std::string& bytes) { upload(sha256(bytes), net::Upload::of(bytes)); }

Download Registry::pinned(const std::string& kind, const tree::Blob& blob) const {
  return {.url = fmt::format("{}{}/{}/{}", net::registry_scheme, reference_.url(), kind,
                             digest_text(blob.digest)),
          .sha256 = blob.digest,
          .size = blob.size};
}

}  // namespace rootsmith::oci
