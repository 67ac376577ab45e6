#pragma once

#include "spec/catalogue.hpp"

namespace rootsmith::spec {

// binutils, gcc, llvm and libraries. The spec has its target and host already.
void read_toolchain(const Value& root, const Catalogue& catalogue, Spec& spec);

}  // namespace rootsmith::spec
