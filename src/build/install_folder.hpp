#pragma once

#include <set>

#include "base/files.hpp"
#include "tree/contents.hpp"
#include "tree/tree.hpp"

namespace rootsmith::build {

// Where a toolchain goes: a folder that is new, empty, or an earlier installation.
class InstallFolder {
 public:
  // Throws UsageError for any other, and for one that cannot be written. An empty folder may hold locks, and
  // the files of `specs`.
  explicit InstallFolder(fs::path typed, std::vector<fs::path> specs = {});

  // Absolute, and with no link in it.
  const fs::path& path() const { return path_; }
  // Whatever stops it, the old toolchain or the new one is whole. It refuses to lose a file of the user's.
  void fill(const tree::Tree& files, const tree::Contents& contents) const;

 private:
  std::set<std::string> replaceable_names(const tree::Tree& files) const;
  bool may_lie_about(const std::string& name) const;

  fs::path typed_;
  fs::path path_;
  std::vector<fs::path> specs_;
};

}  // namespace rootsmith::build
