#pragma once

#include "audit/standard.hpp"

namespace rootsmith::audit {

// Fills in the report's systems, its notes, and what was not checked.
// In a survey, a file then keeps only the findings that hold on every system.
void add_verdicts(Report& report, const Policy& policy, const std::vector<const Panel*>& panels);

}  // namespace rootsmith::audit
