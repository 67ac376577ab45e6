#pragma once

#include "audit/audit.hpp"
#include "build/runner.hpp"

namespace rootsmith::build {

// What the spec's release is held to. Builds the sysroot if the store lacks it, and those libraries whose
// files are allowed any instruction. The spec must have a target.
audit::Policy release_policy(const spec::Spec& spec, store::Store& store, store::Downloads& downloads);

}  // namespace rootsmith::build
