#pragma once

#include "build/git.hpp"
#include "tree/tree.hpp"

namespace rootsmith::build {

using PathFilter = std::function<bool(const std::string&)>;

UsageError absent_submodule(const fs::path& folder, const spec::Location& where);

// The files of a commit below git's folder, with those of its submodules. They come from git's objects, as an
// archive or a checkout would depend on attributes and on the user's settings.
tree::Tree read_commit(const Git& git, const std::string& commit, const PathFilter& is_wanted,
                       const spec::Location& where, tree::Contents& contents);

// Replaces each Git LFS pointer with its file, unless `stays` is true for its path. Throws UsageError if the
// repository has not fetched a file.
void resolve_lfs_pointers(tree::Tree& files, const Git& git, const PathFilter& stays,
                          const spec::Location& where, tree::Contents& contents);

}  // namespace rootsmith::build
