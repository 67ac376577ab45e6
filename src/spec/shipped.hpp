#pragma once

#include <optional>
#include <string>
#include <vector>

#include "recipe/shapes.hpp"
#include "spec/target_name.hpp"

// The files that come with the program. Paths are canonical.
namespace rootsmith::spec {

// The toolchains, then the images, each sorted. A shipped spec's name is its file's stem.
std::vector<fs::path> shipped_specs();

// By a path under the shipped specs/. Throws if the installation lacks it.
fs::path shipped_file(const fs::path& path);

using recipe::find_file;

// A spec's file, and perhaps one row of its matrix.
struct Address {
  fs::path file;
  std::string row;
  // Set instead of `row` for a target's name, whose file does not exist.
  std::optional<TargetName> target;
};

// As find_file, or else by a shipped spec's name, either with ":ROW" after it; or else by the name of a
// shipped matrix's row; or else by a target's name. Throws UsageError.
Address find_spec(const std::string& path_or_name, const fs::path& folder);

// A path by which find_file finds `file` from `folder`, and which names no folder of this machine.
std::string portable_path(const fs::path& file, const fs::path& folder);

}  // namespace rootsmith::spec
