#include "target/libc_history.hpp"

#include <mutex>

#include "base/files.hpp"

namespace rootsmith::target {
namespace {

LibcHistory read_history(const fs::path& file) {
  if (!fs::exists(file)) return {};
  const auto root = yaml::read_yaml(file);
  const auto bound = split(root["bound_by_loader"].text, ' ');
  LibcHistory history{.bound_by_loader = {bound.begin(), bound.end()},
                      .packed_relocations = root["packed_relocations"].text,
                      .empty_segments = root["empty_segments"].text,
                      .folders = root["folders"].texts()};
  for (const auto& release : root["symbols"].items) {
    for (auto& name : split(release.text, ' ')) history.symbols.emplace(std::move(name), release.key);
    history.newest = release.key;
  }
  return history;
}

}  // namespace

const LibcHistory& LibcHistory::of(const Libc& libc) {
  static std::mutex mutex;
  static std::map<std::string, LibcHistory> known;
  const std::lock_guard lock(mutex);
  if (const auto found = known.find(libc.name); found != known.end()) return found->second;
  return known[libc.name] = read_history(shipped_path("systems/libcs") / (libc.name + ".yaml"));
}

const std::string* LibcHistory::first_with(const std::string& name) const {
  const auto found = symbols.find(name);
  return found != symbols.end() ? &found->second : nullptr;
}

}  // namespace rootsmith::target
