#pragma once

#include "audit/inputs/package.hpp"

namespace rootsmith::audit {

// One name in a package's dependencies or conflicts, with its condition: "libc6 (<< 2.37)".
struct Relation {
  Package::Kind kind = Package::Kind::deb;
  std::string name;
  // Empty if every version is meant.
  std::string version;
  bool takes_less = false;
  bool takes_equal = false;
  bool takes_greater = false;
  // What follows the colon in Debian's "libc6:i386".
  std::string machine;

  std::string text() const;
  Package::Dependency dependency() const;
  // What must be installed for a relation of that package to be met, or to be not met.
  Package::Choice choice(const Package& package, bool is_met) const;
};

// As in "libc6:any (>= 2.17)".
Relation deb_relation(std::string_view text);

// What must hold for the relation to be met, or to be not met. Its name may be a rich dependency.
std::vector<Package::Choice> rpm_choices(const Package& package, const Relation& relation, bool is_met);

}  // namespace rootsmith::audit
