#pragma once

#include "cpu/program.hpp"

namespace rootsmith::cpu {

// Vouches for the uses in languages' runtimes whose guard is no test that could be followed.
void vouch_for_runtimes(Program& program, Features available);
// Call it last. A function that only runs xgetbv is itself a question about the CPU, so its callers are
// trusted unless one is seen to have no test.
void vouch_for_wrappers_of_xgetbv(Program& program);

}  // namespace rootsmith::cpu
