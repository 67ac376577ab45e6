#pragma once

#include <set>

#include "base/download.hpp"
#include "net/mirrors.hpp"
#include "net/registry_http.hpp"

namespace rootsmith::net {

// Gets files through mirrors, with bounded retries. Safe to use from several threads.
class Fetcher {
 public:
  explicit Fetcher(const Settings& settings) : settings_(settings), mirrors_(settings) {}

  const Settings& settings() const { return settings_; }

  // Calls `attempt` with each URL that `place` has, until one throws no Error. The digest plays no part.
  // If none serves, the error lists what each did and says how to set the mirror.
  void try_each(const Download& place, const std::function<void(const std::string& url)>& attempt);

  // A file that is not pinned, such as a signed index. Nothing if the server has none.
  std::optional<std::string> get(const std::string& url);
  // Hangs up after the first byte, as not every proxy answers HEAD. Throws if the server refuses.
  bool exists(const std::string& url);

  // Makes `file` hold the download's bytes, going on from those that it has. Never leaves it
  // holding bytes that are known to be wrong.
  void download(const Download& download, const fs::path& file);

  // Locks hold no credentials. After this call, URLs at or below `url` are fetched with its credentials.
  void use_credentials_of(const std::string& url);

 private:
  Response send_with_retries(const std::function<Request()>& next_request,
                             const std::function<std::uint64_t()>& bytes_kept);
  void download_from(const std::string& url, const Download& download, const fs::path& file, bool may_resume);
  Strings with_credentials(const std::string& url);
  std::string where_registry_has(const Download& crate, const std::string& url);

  Settings settings_;
  Mirrors mirrors_;
  Http http_;
  RegistryHttp registries_;
  std::mutex mutex_;
  // Mirrors that gave no answer go last, so that each file does not wait for them anew.
  std::set<std::string> unreachable_;
  std::map<std::string, std::set<std::string>> credentialed_;
  // By the address of a registry's index, its config.json.
  std::map<std::string, std::optional<std::string>> crate_registries_;
};

}  // namespace rootsmith::net
