#pragma once

#include "spec/spec.hpp"

namespace rootsmith::spec {

// Call it after the toolchain and the rootfs have been read.
void read_release(const Value& root, Spec& spec);

// The architecture that the release is for.
const target::Architecture& release_machine(const Spec& spec);

}  // namespace rootsmith::spec
