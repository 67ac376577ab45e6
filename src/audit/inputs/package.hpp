#pragma once

#include "base/text.hpp"

namespace rootsmith::audit {

// What a .deb, an .rpm or a wheel says of itself.
struct Package {
  enum class Kind { deb, rpm, wheel };
  struct Dependency {
    // A package, or for RPM also a path or a library such as libc.so.6(GLIBC_2.17)(64bit).
    std::string name;
    // The oldest version that it takes, with no epoch or revision. Empty if it takes any.
    std::string floor;
  };
  // One of them is installed.
  using Choice = std::vector<Dependency>;

  Kind kind = Kind::deb;
  std::string name;
  // As it spells them: one architecture, or each platform tag of a wheel. Empty if it names none.
  Strings platforms;
  std::vector<Choice> needs;
  // What it recommends or suggests.
  std::vector<Choice> wishes;
  Strings provides;
};

// From the text of a control file.
Package describe_deb(std::string_view control);
// From packages::rpm::read_headers.
Package describe_rpm(std::string_view headers);

}  // namespace rootsmith::audit
