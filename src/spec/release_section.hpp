#pragma once

#include "spec/spec.hpp"

namespace rootsmith::spec {

// After the toolchain and the rootfs.
void read_release(const Value& root, Spec& spec);

// The architecture that the release is for.
const target::Architecture& release_machine(const Spec& spec);

}  // namespace rootsmith::spec
