#pragma once

#include <set>

#include "base/files.hpp"

namespace rootsmith::build {

// Replaces several entries of a folder in one step. The folder itself cannot be swapped: it may be a mount
// point or someone's working folder, or have a read-only parent.
//
// So each entry is first exchanged for a link that leads to the same files:
//
//     bin -> .rootsmith-switch/current/bin        .rootsmith-switch/current -> old
//
// One rename then points `current` at `new`, and the links are exchanged for the new entries. Every path has
// its old content before that rename, and its new one after.
//
// NFS cannot exchange two entries, and an overlay cannot move a folder of its lower layer. There the entries
// are replaced one by one, and the programs in `bin` are out of use meanwhile: they all stop working in one
// step before the first entry changes, and the new `bin` arrives last.
class FolderSwitch {
 public:
  // Waits for another switch of the folder, and completes or undoes one that was killed.
  explicit FolderSwitch(fs::path folder);
  FolderSwitch(const FolderSwitch&) = delete;
  // Leaves the old entries or the new ones, and nothing of its own.
  ~FolderSwitch();

  // Where to write the new entries.
  fs::path staging() const { return work_ / "new"; }
  // `names` are all that come or go. Other entries stay.
  void commit(const std::set<std::string>& names);

 private:
  void withdraw_programs() const;
  void restore_programs() const;
  void settle() const;
  void move_in(const fs::path& side) const;
  void discard(const fs::path& name) const;

  fs::path folder_;
  fs::path work_;
  Descriptor lock_;
};

// The names in a folder.
std::set<std::string> entries_of(const fs::path& folder);

}  // namespace rootsmith::build
