#pragma once

#include <map>

#include "base/text.hpp"

// Python's requirements, as PEP 508 writes them.
namespace rootsmith::spec {

struct Requirement {
  // In lower case, with dashes for underscores.
  std::string name;
  // Such as ">=1.2,<2". Empty if any version serves.
  std::string versions;
};

// The values of markers, by name.
using Markers = std::map<std::string, std::string>;

// Nothing if its marker does not hold. Throws UsageError.
std::optional<Requirement> parse_requirement(const std::string& text, const Markers& markers);

}  // namespace rootsmith::spec
