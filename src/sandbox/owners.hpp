#pragma once

#include <deque>
#include <mutex>

#include "sandbox/call_form.hpp"
#include "tree/attributes.hpp"

namespace rootsmith::sandbox {

struct Owner {
  std::uint32_t uid = 0;
  std::uint32_t gid = 0;
  tree::Attributes attributes;

  bool operator==(const Owner&) const = default;
};

// A namespace with one user cannot chown. This answers a sandbox's chown calls, remembers them by inode,
// and reports them back from stat.
class Owners {
 public:
  // Starts answering the calls. This object must outlive the supervisor.
  void attach(Supervisor& supervisor);
  // Likewise for the calls on extended attributes.
  void attach_attributes(Supervisor& supervisor);

  // Files belong to root unless set.
  void set(const struct stat& file, const Owner& owner);
  Owner get(const struct stat& file) const;

 private:
  std::optional<Answer> change(const Call& call, const CallForm& form);
  std::optional<Answer> report(const Call& call, const CallForm& form, bool as_statx);
  std::optional<Answer> watch_removal(const Call& call, const CallForm& form);
  // The file of a call, if it has a recorded owner.
  Descriptor open_owned(const Call& call, const CallForm& form);
  void settle_removals(int caller);
  void forget_if_deleted(const Descriptor& file);

  mutable std::mutex mutex_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, Owner> owners_;
  // A deleted file's inode number goes to a new file, which must not get its owner too. So a file that a
  // thread may be deleting is held open until its record is gone. One with no name is held for a while.
  std::map<int, Descriptor> removals_;
  std::deque<Descriptor> nameless_;
};

}  // namespace rootsmith::sandbox
