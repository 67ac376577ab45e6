#pragma once

#include "cpu/trace.hpp"

namespace rootsmith::cpu {

// Looks at all the code that can write where `facts` has an answer, and returns the places that are in doubt.
// `traced` has the functions that the answers were followed through.
Doubts review(Program& program, Facts& facts, const std::set<std::size_t>& traced);

}  // namespace rootsmith::cpu
