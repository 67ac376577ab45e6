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
  // The one that a machine has if none is named. Its symbols have versions, by which `target.glibc` is a
  // floor, and distributions' packages hold it.
  bool is_usual = false;
  // Patterns for the libraries that a file needs only if it was linked with it.
  Strings sonames;
  // Patterns for the libraries that its loader takes for itself.
  Strings own_names;
  // How its loader differs from the usual one.
  Strings habits;
  // Its version is in this library, or else in its loader: the pattern's group, in a string with the mark.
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

// Those among these folders of recipes and the shipped ones, the usual one first. Throws UsageError.
std::vector<LibcFile> read_libcs(const std::vector<fs::path>& recipe_folders);

// The shipped one.
const Libc& usual_libc();

// What a libc's file says of a machine, or a machine's file of a libc that is not the usual one.
yaml::Shape port_shape();

}  // namespace rootsmith::target
