#pragma once

#include "lock/lock.hpp"
#include "spec/spec.hpp"
#include "store/downloads.hpp"

namespace rootsmith::packages {

enum class LockPolicy {
  // Writes the lock first if it is missing or stale, keeping its pins.
  update_if_needed,
  // Refuses a missing or stale lock.
  locked,
};

// The lock to build from, with a section for each of the spec's package sets and sources.
// A lock that is up to date is only read.
lock::Lock lock_for_build(const spec::Spec& spec, LockPolicy policy, store::Store& store,
                          store::Downloads& downloads);

}  // namespace rootsmith::packages
