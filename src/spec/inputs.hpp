#pragma once

#include "spec/catalogue.hpp"

namespace rootsmith::spec {

// Under the shipped specs/.
inline constexpr auto default_build_root = "../images/build-root.yaml";

// Adds the sources and package sets that the build needs and the spec does not say.
void add_inputs(const Value& root, const Catalogue& catalogue, Spec& spec);

}  // namespace rootsmith::spec
