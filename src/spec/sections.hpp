#pragma once

#include "spec/spec.hpp"
#include "target/table.hpp"

namespace rootsmith::spec {

// Fills the spec's sections, and all that they need, from the merged file. Throws UsageError.
void read_sections(const Value& root, const target::Table& targets, Spec& spec);

// Throws UsageError unless `root` has the section that `section` needs.
void require_section(const Value& root, const Value& section, const std::string& needed,
                     const std::string& example);

}  // namespace rootsmith::spec
