#pragma once

#include <deque>
#include <functional>

#include "cpu/program.hpp"

// Whether each instruction that the target lacks can run on it. The steps, each of which opens with an
// example:
//
// 1. listing.hpp tells instructions from data, and finds the *uses* of missing features.
// 2. call_graph.hpp finds who calls whom, and probes.hpp where the code asks what the CPU has.
// 3. answers.hpp and trace.hpp follow those answers to the tests of them, and meanings.hpp and cases.hpp
//    say for which features each test vouches.
// 4. guards.hpp and contexts.hpp find what holds at each use. A use whose features all do is safe.
// 5. exposure.hpp looks for a way to each other use that surely has no test. Without one, the
//    use is unproven.
// 6. doubts.hpp and review.hpp find the flags that other code can set too. Steps 3 and 4 then run again
//    without those flags, and a use that loses its guard is unproven.
namespace rootsmith::cpu {

// Whether the user answers for a function of the program with that number.
using IsAllowed = std::function<bool(std::size_t, const Node&)>;

// For one linked file, or all the members of an archive. The graphs stay empty if there is no use.
void analyse(std::deque<Program>& programs, Features available, const IsAllowed& is_allowed);

}  // namespace rootsmith::cpu
