#pragma once

#include "cpu/program.hpp"

namespace rootsmith::cpu {

// Vouches for the uses in languages' runtimes whose guard is no test that could be followed.
void vouch_for_runtimes(Program& program, Features available);

}  // namespace rootsmith::cpu
