#include "net/fetcher.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include "base/base64.hpp"
#include "base/progress.hpp"
#include "net/crate_registry.hpp"
#include "net/hashing.hpp"
#include "net/retries.hpp"
#include "net/url.hpp"
#include "net/vendor.hpp"

namespace rootsmith::net {
namespace {

class WrongBytes : public Error {
 public:
  WrongBytes(std::string message, bool resumed) : Error(std::move(message)), was_resumed(resumed) {}

  bool was_resumed;
};

// This machine is at fault, as with a full disk, so no other mirror would do better.
struct LocalFailure {
  Error error;
};

// A file that is hashed as it grows.
class PartialFile {
 public:
  explicit PartialFile(const fs::path& path) : path_(path) {
    locally([&] {
      file_ = Descriptor::open(path_, O_WRONLY | O_CREAT | O_APPEND);
      stream_file(path_, [&](std::string_view piece) { hasher_.update(piece); });
    });
  }

  void add(std::string_view piece) {
    locally([&] { write_all(file_.get(), piece, path_); });
    hasher_.update(piece);
  }

  void clear() {
    fs::resize_file(path_, 0);
    hasher_ = Hasher();
  }

  std::uint64_t size() const { return hasher_.size(); }
  Digest finish() { return hasher_.finish(); }

 private:
  static void locally(const std::function<void()>& work) {
    try {
      work();
    } catch (const Error& error) {
      throw LocalFailure{error};
    }
  }

  fs::path path_;
  Descriptor file_;
  Hasher hasher_;
};

std::string status_text(long status) {
  return status == 404 ? "not found (404)" : fmt::format("the server answered {}", status);
}

}  // namespace

void Fetcher::use_credentials_of(const std::string& url) {
  const auto full = join_url(url, "");
  const std::lock_guard lock(mutex_);
  if (const auto bare = without_credentials(full); bare != full) credentialed_[bare].insert(full);
}

Strings Fetcher::with_credentials(const std::string& url) {
  const std::lock_guard lock(mutex_);
  for (auto known = credentialed_.rbegin(); known != credentialed_.rend(); ++known) {
    const auto& bare = known->first;
    if (url != bare && !url.starts_with(bare + "/")) continue;
    Strings urls;
    for (const auto& full : known->second) urls.push_back(full + url.substr(bare.size()));
    return urls;
  }
  return {url};
}

void Fetcher::try_each(const Download& place, const std::function<void(const std::string&)>& attempt) {
  const auto what = place.mirror.empty() ? without_credentials(place.url)
                    : place.path.empty() ? fmt::format("the mirror '{}'", place.mirror)
                                         : fmt::format("{} from the mirror '{}'", place.path, place.mirror);
  if (settings_.offline) {
    throw Error("cannot get " + what + ": it is not in the store, and --offline forbids fetching it",
                "Run once without --offline.");
  }
  if (place.mirror.empty()) {
    // Files whose addresses differ only in a hidden query are told apart by their hashes.
    const auto urls = with_credentials(place.url);
    for (const auto& url : urls) {
      try {
        return with_context("cannot get " + what, [&] { attempt(url); });
      } catch (const Error&) {
        if (url == urls.back()) throw;
      }
    }
  }

  std::string failures;
  std::string remedy;
  const auto serves = [&](const std::string& base) {
    try {
      attempt(join_url(base, place.path));
      return true;
    } catch (const UsageError&) {
      throw;
    } catch (const Error& error) {
      failures += fmt::format("\n  {}: {}", without_credentials(base), error.what());
      if (remedy.empty() && !error.remedy().empty()) remedy = error.remedy() + "\n  ";
      const std::lock_guard lock(mutex_);
      if (dynamic_cast<const TransferError*>(&error) != nullptr) unreachable_.insert(base);
      return false;
    }
  };
  Strings put_off;
  const auto serves_now = [&](const std::string& base) {
    std::unique_lock lock(mutex_);
    if (unreachable_.contains(base)) {
      put_off.push_back(base);
      return false;
    }
    lock.unlock();
    return serves(base);
  };
  if (mirrors_.find(place.mirror, place.date, serves_now) ||
      std::any_of(put_off.begin(), put_off.end(), serves)) {
    return;
  }
  throw Error("cannot get " + what + ":" + (failures.empty() ? " no address is known for it" : failures),
              remedy + how_to_set_mirror(place.mirror));
}

Response Fetcher::send_with_retries(const std::function<Request()>& next_request,
                                    const std::function<std::uint64_t()>& bytes_kept) {
  auto furthest = bytes_kept();
  for (Retries retries(settings_);;) {
    try {
      auto request = next_request();
      request.stall_limit = settings_.stall_limit;
      auto response =
          request.url.starts_with(registry_scheme) ? registries_.send_pinned(request) : http_.send(request);
      if (!is_transient(response.status)) return response;
      throw busy_error(response, status_text(response.status));
    } catch (const TransferError& error) {
      if (bytes_kept() > furthest) retries.note_progress();
      furthest = std::max(furthest, bytes_kept());
      if (!retries.wait_after(error)) throw;
    }
  }
}

std::optional<std::string> Fetcher::get(const std::string& url) {
  auto response = send_with_retries([&] { return Request{.url = url}; }, [] { return 0; });
  if (response.ok()) return std::move(response.body);
  // S3 answers 403 for a file that it does not have.
  if (response.status == 404 || response.status == 410 || response.status == 403) return std::nullopt;
  throw Error(status_text(response.status));
}

bool Fetcher::exists(const std::string& url) {
  struct Found {};
  const auto stop = [](const Response&) { throw Found(); };
  try {
    const auto response =
        send_with_retries([&] { return Request{.url = url, .on_start = stop}; }, [] { return 0; });
    if (response.ok() || response.status == 404 || response.status == 410) return response.ok();
    throw Error(status_text(response.status));
  } catch (const Found&) {
    return true;
  }
}

void Fetcher::download_from(const std::string& url, const Download& download, const fs::path& file,
                            bool may_resume) {
  progress::Task task("fetch " + without_credentials(download.file_name()));
  PartialFile partial(file);
  bool has_resumed = false;
  const auto next_request = [&] {
    Request request{.url = url};
    if (may_resume && partial.size() > 0) {
      request.headers = {fmt::format("Range: bytes={}-", partial.size())};
      has_resumed = true;
    }
    request.on_start = [&](const Response& response) {
      if (response.status != 206) partial.clear();
    };
    request.sink = [&](std::string_view piece) {
      partial.add(piece);
      if (download.size != 0 && partial.size() > download.size) {
        throw WrongBytes(fmt::format("wrong bytes: more than the {} that are expected", download.size),
                         has_resumed);
      }
      task.update(human_size(partial.size()) +
                  (download.size != 0 ? " of " + human_size(download.size) : ""));
    };
    return request;
  };
  const auto response = send_with_retries(next_request, [&] { return partial.size(); });
  // 416 says that the file was already whole, or too long.
  if (!response.ok() && response.status != 416) throw Error(status_text(response.status));
  const auto digest = download.hashed_as.empty() ? partial.finish() : digest_of(file, download);
  if (digest == download.sha256) return;
  const auto spelt = [&](const Digest& each) {
    return download.hashed_as.empty() ? each.hex()
                                      : "h1:" + to_base64(std::string(each.bytes.begin(), each.bytes.end()));
  };
  throw WrongBytes(
      fmt::format("wrong bytes: their {} is {}, not {}", download.hashed_as.empty() ? "SHA-256" : "hash",
                  spelt(digest), spelt(download.sha256)),
      has_resumed);
}

// A mirror with no index has its crates at their plain paths.
std::string Fetcher::where_registry_has(const Download& crate, const std::string& url) {
  auto plain = url.substr(url.starts_with(sparse_scheme) ? sparse_scheme.size() : 0);
  const auto index = index_above(plain);
  std::unique_lock lock(mutex_);
  if (!crate_registries_.contains(index)) {
    lock.unlock();
    const auto config = get(index + "/config.json");
    lock.lock();
    crate_registries_.emplace(index, config);
  }
  const auto& config = crate_registries_.at(index);
  return config ? address_of_crate(index, *config, crate) : plain;
}

void Fetcher::download(const Download& download, const fs::path& file) {
  const auto attempt = [&](const std::string& url) {
    // An earlier run or another mirror may have left the wrong bytes, and a server may mishandle a range. So
    // the file gets one try from its start.
    for (bool may_resume = true;; may_resume = false) {
      try {
        return download_from(url, download, file, may_resume);
      } catch (const WrongBytes& wrong) {
        fs::remove(file);
        if (!wrong.was_resumed) throw;
      }
    }
  };
  try {
    if (settings_.vendor.empty()) {
      return try_each(download, [&](const std::string& url) {
        attempt(is_crate(download) ? where_registry_has(download, url) : url);
      });
    }
    const auto place = find_vendored(settings_.vendor, download);
    with_context(place.string(), [&] { attempt("file://" + join_url("", fs::absolute(place).string())); });
  } catch (const LocalFailure& failure) {
    throw failure.error;
  } catch (const Error&) {
    if (fs::exists(file) && fs::is_empty(file)) fs::remove(file);
    throw;
  }
}

}  // namespace rootsmith::net
