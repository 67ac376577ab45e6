#pragma once

#include "cpu/program.hpp"

// Finds code that asks what the CPU has by running an instruction and catching the signal.
//
//     signal(SIGILL, jump_back);
//     if (sigsetjmp(back, 1) == 0) { asm("vzeroupper"); has_avx = 1; }
//
// A stripped static program names neither function, so the signs are the system call that sets a handler, and
// the number of SIGILL as an argument. A handler for crashes looks the same, so this never clears a file.
namespace rootsmith::cpu {

// Sets Node::may_try_instructions.
void mark_trials(Program& program);

}  // namespace rootsmith::cpu
