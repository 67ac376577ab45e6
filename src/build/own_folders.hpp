#pragma once

namespace rootsmith::build {

// Files that mark a folder as one that rootsmith filled. Such a folder is no part of a project's source.
// The first holds the installed tree, so that a later installation can tell what is its own to replace.
inline constexpr auto installed_record = ".rootsmith-installed";
inline constexpr auto vendored_mark = ".rootsmith-vendored";

}  // namespace rootsmith::build
