#pragma once

#include "spec/catalogue.hpp"

namespace rootsmith::spec {

// Fills the spec's sections, and their own package sets, from the merged file. Throws UsageError.
void read_sections(const Value& root, const Catalogue& catalogue, Spec& spec);

}  // namespace rootsmith::spec
