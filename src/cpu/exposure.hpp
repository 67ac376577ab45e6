#pragma once

#include "cpu/answers.hpp"
#include "cpu/contexts.hpp"

// Shows a way to a newer instruction that no test of the CPU guards. That no test was *found* on a way is not
// enough, as the analysis may have lost an answer.
//
// If it followed every answer about a feature to its end, or the file asks nothing, any way from a root will
// do. So it will if the newer instructions are scattered through ordinary code; see spread.hpp. Otherwise
// each branch on a value of unknown origin may be a test, and the way must hold whatever such branches do:
//
//     if (argc > 1) a();                       // argc is no answer, so a is exposed
//     if (it->mode) b(); else c();             // mode may be one, so neither is
//     d();                                     // both outcomes lead here, so d is exposed
//
// This is a reachability game. A block is won if it holds such an instruction or calls a won function; if it
// forks on plain data and one successor is won; or if every way from it to an exit passes a won block.
namespace rootsmith::cpu {

// Sets Use::is_exposed. `answers` has one for each program.
void find_exposed_uses(const LinkedGraphs& graphs, std::deque<Answers>& answers);

}  // namespace rootsmith::cpu
