#pragma once

#include "spec/spec.hpp"

namespace rootsmith::spec {

// binutils, gcc, llvm and tools. The spec has its target and host already.
void read_toolchain(const Value& root, Spec& spec);

}  // namespace rootsmith::spec
