#pragma once

#include "base/process.hpp"
#include "spec/spec.hpp"

namespace rootsmith::build {

// Questions to the repository that a folder is in. None of them runs a program that the repository names.
class Git {
 public:
  // Errors point to `where`.
  Git(fs::path folder, spec::Location where) : folder_(std::move(folder)), where_(std::move(where)) {}

  const fs::path& folder() const { return folder_; }
  Git below(const std::string& path) const { return {folder_ / path, where_}; }

  // Whether the folder is in a work tree. A folder that its repository ignores as a whole is not.
  bool has_work_tree() const;
  // Returns the full hash of the commit.
  std::string commit_of(const std::string& revision) const;
  // The tracked paths, and the untracked ones that are not ignored. A submodule is one path.
  Strings visible_paths() const;

  Process process(const Strings& arguments) const;
  // Throws UsageError, with `remedy`, if git fails.
  std::string ask(const Strings& arguments, const std::string& what, const std::string& remedy) const;
  // Returns git's output without the final line break, or nothing if git fails.
  std::string try_to_ask(const Strings& arguments) const;

 private:
  fs::path folder_;
  spec::Location where_;
};

}  // namespace rootsmith::build
