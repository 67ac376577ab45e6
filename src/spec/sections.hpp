#pragma once

#include "spec/catalogue.hpp"

namespace rootsmith::spec {

// Fills the spec's sections, and their own package sets, from the merged file. Throws UsageError.
void read_sections(const Value& root, const Catalogue& catalogue, Spec& spec);

// Throws UsageError unless `root` has the section that `section` needs.
void require_section(const Value& root, const Value& section, const std::string& needed,
                     const std::string& example);

}  // namespace rootsmith::spec
