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

// Beside the spec, with its name; in the current folder for a shipped spec that has none there.
fs::path lock_path(const spec::Spec& spec);

// Throws Error, naming the sections, if the lock is missing or stale. Uses no network.
lock::Lock read_current_lock(const spec::Spec& spec);

struct Update {
  // Updates every section but the held ones, which the build steps run on.
  bool all = false;
  // Sections or packages.
  Strings names;
};

struct Relocked {
  lock::Lock before;
  lock::Lock after;
};

// What write_lock would write.
Relocked relock(const spec::Spec& spec, const Update& update, store::Store& store,
                store::Downloads& downloads);
// Brings the lock up to date, and writes it if that changes it.
Relocked write_lock(const spec::Spec& spec, const Update& update, store::Store& store,
                    store::Downloads& downloads);

}  // namespace rootsmith::packages
