#pragma once

#include <set>

#include "base/files.hpp"
#include "tree/contents.hpp"
#include "tree/tree.hpp"

namespace rootsmith::build {

// Where a toolchain goes: a folder that is new, empty, or an earlier installation.
class InstallFolder {
 public:
  // Throws UsageError for any other folder, and for one that cannot be written. A folder still counts as
  // empty if it holds only locks and the files of `specs`.
  explicit InstallFolder(fs::path typed, std::vector<fs::path> specs = {});

  // Absolute, and with no link in it.
  const fs::path& path() const { return path_; }
  // If this is interrupted, the folder has the whole old toolchain, the whole new one, or no program that
  // starts. It throws rather than lose a file that the user added or changed.
  void fill(const tree::Tree& files, const tree::Contents& contents) const;

 private:
  std::set<std::string> replaceable_names(const tree::Tree& files) const;
  bool may_lie_about(const std::string& name) const;

  fs::path typed_;
  fs::path path_;
  std::vector<fs::path> specs_;
};

}  // namespace rootsmith::build
