#pragma once

#include "base/json.hpp"
#include "yaml/shape.hpp"
#include "yaml/value.hpp"

namespace rootsmith::target {

// From the libc.yaml beside a libc's recipe. docs/recipes.md has its keys.
struct Libc {
  std::string name;
  // As in a triple, after "-linux-".
  std::string system;
  // Whether a machine has this libc when none is named. Such a libc has symbol versions, which `target.glibc`
  // limits, and comes in distributions' packages.
  bool is_usual = false;
  // Patterns for the libraries whose use shows that a file was linked with this libc.
  Strings sonames;
  // Patterns for the library names that this libc's loader resolves to itself.
  Strings own_names;
  // How its loader differs from the usual one.
  Strings habits;
  // How to find the libc's version: read `version_file`, or else the loader, find a string that contains the
  // mark, and take the pattern's group.
  std::string version_file;
  std::string version_mark;
  std::string version_pattern;

  bool loader(const std::string& habit) const { return std::ranges::count(habits, habit) > 0; }
  bool operator==(const Libc&) const = default;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Libc, name, system, is_usual, sonames, own_names, habits)

struct LibcFile {
  Libc libc;
  yaml::Value root;
};

// Reads the libcs in these recipe folders and the shipped ones, the usual libc first. Throws UsageError.
std::vector<LibcFile> read_libcs(const std::vector<fs::path>& recipe_folders);

// The usual libc among the shipped recipes.
const Libc& usual_libc();

// What a libc's file says of a machine, or a machine's file of a libc that is not the usual one.
yaml::Shape port_shape();

}  // namespace rootsmith::target
