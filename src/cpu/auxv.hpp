#pragma once

#include "cpu/program.hpp"

namespace rootsmith::cpu {

// A stripped static program has getauxval under no name. This finds it by what glibc's and musl's do: they
// set errno to ENOENT, and first compare their argument with AT_HWCAP and AT_HWCAP2, or with AT_SECURE. Each
// call of it becomes a probe. Returns whether it was found.
bool find_getauxval(Program& program);

}  // namespace rootsmith::cpu
