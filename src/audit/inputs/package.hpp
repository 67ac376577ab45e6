#pragma once

#include <functional>
#include <optional>

#include "base/text.hpp"

namespace rootsmith::audit {

// What a .deb, an .rpm or a wheel says of itself.
struct Package {
  enum class Kind { deb, rpm, wheel };
  // The upper bound of a dependency's version.
  struct Ceiling {
    std::string epoch;
    // Only the numbers of the upstream release.
    std::string version;
    // Whether some package of that very release may be within the bound.
    bool is_included = false;
  };
  struct Dependency {
    // A package, or for RPM also a path or a library such as libc.so.6(GLIBC_2.17)(64bit).
    std::string name;
    // The oldest version that it takes, with no epoch or revision. Empty if it takes any.
    std::string floor;
    std::optional<Ceiling> ceiling;
    // With its condition, for messages: "libc6 (<< 2.37)".
    std::string said;
    // It takes only what is later than `floor`.
    bool is_floor_excluded = false;
    std::string floor_epoch = "0";
    // Whether it takes a package of this epoch and upstream version, as in 1:1.2.13.dfsg. None if that
    // depends on the revision. Null if it takes any.
    std::function<std::optional<bool>(const std::string&)> takes;
  };
  // Alternatives, of which at least one must be installed.
  using Choice = std::vector<Dependency>;

  // A conflict or a rich dependency, and the choices that say the same.
  // "Breaks: a (>= 2)" is met by "a (<< 2)".
  struct Condition {
    std::string said;
    std::vector<Choice> met_by;
  };

  Kind kind = Kind::deb;
  std::string name;
  // As it spells them: one architecture, or each platform tag of a wheel. Empty if it names none.
  Strings platforms;
  std::vector<Choice> needs;
  // What it recommends or suggests.
  std::vector<Choice> wishes;
  std::vector<Condition> conditions;
  Strings provides;
};

// From the text of a control file.
Package describe_deb(std::string_view control);
// From packages::rpm::read_headers.
Package describe_rpm(std::string_view headers);

}  // namespace rootsmith::audit
