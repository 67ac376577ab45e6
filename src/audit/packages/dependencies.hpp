#pragma once

#include "audit/packages/packages.hpp"

// What a dependency of a .deb or an .rpm stands for. A `row` is one of `known` in package_knowledge().
namespace rootsmith::audit {

// Null if it is not known. RPM may add the machine to a name, as in glibc(x86-64).
const yaml::Value* known_package(const std::string& name);
// As a .deb writes that release, as in 1:1.2.9 for zlib1g.
std::string with_epoch(const std::string& package, const std::string& release);
bool is_of_glibc(const std::string& soname);
bool holds_library(const yaml::Value& row, const std::string& soname);
// The version of the row's package that brought a symbol version. Empty if that is not known.
std::string release_with(const yaml::Value& row, const std::string& version);
// A system with these libraries has at least this release of the row's package. Empty if they do not show it.
std::string least_release_among(const yaml::Value& row, const target::LibraryVersions& libraries);
// The first release after `least` that is known to have brought a symbol version, so that a system whose
// least release that is must have an earlier one. Empty if there is none.
std::string lacked_release(const yaml::Value& row, const std::string& least,
                           const target::Architecture& architecture);
// Whether every release before that one is too old for the dependency.
bool is_below_floor(const std::string& lacked, const Package::Dependency& dependency);
// For a release as the dependency's own package spells it, with any suffix. None if its revision decides.
std::optional<bool> meets(const Package::Dependency& dependency, const std::string& release);
// Whether that very release is too old for the dependency.
bool is_too_old(const std::string& release, const Package::Dependency& dependency);
// Whether that release, and so each later one, is too new for the dependency.
bool is_above_ceiling(const std::string& release, const Package::Dependency& dependency);

// As RPM writes a need of a library: libc.so.6(GLIBC_2.17)(64bit).
struct LibraryNeed {
  std::string soname;
  std::string version;
  bool is_wide = false;
};

std::optional<LibraryNeed> library_need(const std::string& name);

// The oldest version of a known package that a package can be installed with.
struct Floor {
  std::string version;
  // The dependency that says so, as the package spells it.
  std::string said;
};

Floor floor_of(const Package& package, const yaml::Value& row);

}  // namespace rootsmith::audit
