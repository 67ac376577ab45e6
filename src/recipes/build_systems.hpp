#pragma once

#include "base/process.hpp"
#include "spec/spec.hpp"

// What users' build systems are told about a toolchain.
namespace rootsmith::recipes {

enum class Family { gcc, clang };

// Those that the spec has, the default first.
std::vector<Family> families_of(const spec::Spec& spec);

// What the names of a family's files end with: nothing for the default, "-clang" for Clang beside GCC.
std::string file_suffix(const spec::Spec& spec, Family family);

// CC, CXX and the like, as names on PATH.
Environment tool_variables(const spec::Spec& spec, Family family);

// The files for CMake, Meson, Cargo, pkg-config and shells, by their path in the toolchain.
std::map<std::string, std::string> support_files(const spec::Spec& spec);

}  // namespace rootsmith::recipes
