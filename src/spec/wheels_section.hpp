#pragma once

#include "spec/spec.hpp"

namespace rootsmith::spec {

// Needs the spec's target, tools and rootfs.
void read_wheels(const Value& root, Spec& spec);

}  // namespace rootsmith::spec
