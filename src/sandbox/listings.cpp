#include "sandbox/listings.hpp"

#include <dirent.h>
#include <linux/magic.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <deque>

namespace rootsmith::sandbox {
namespace {

struct Listed {
  std::string name;
  std::uint64_t inode = 0;
  unsigned char type = DT_UNKNOWN;
};

// The caller's own open file, so that the two share a position.
Descriptor borrow_descriptor(const Call& call) {
  Descriptor process(static_cast<int>(::syscall(__NR_pidfd_open, call.pid, 0)));
  if (process.get() < 0) {
    // Only the first thread of a process can be opened.
    const auto status = read_file("/proc/" + std::to_string(call.pid) + "/status");
    const int leader = std::stoi(status.substr(status.find("\nTgid:") + 6));
    process = Descriptor(static_cast<int>(::syscall(__NR_pidfd_open, leader, 0)));
  }
  return Descriptor(
      static_cast<int>(::syscall(__NR_pidfd_getfd, process.get(), static_cast<int>(call.arguments[0]), 0)));
}

std::optional<std::vector<Listed>> read_sorted(const Descriptor& folder) {
  std::vector<Listed> entries;
  alignas(dirent64) char buffer[1 << 16];
  while (const long size = ::syscall(__NR_getdents64, folder.get(), buffer, sizeof buffer)) {
    if (size < 0) return std::nullopt;
    for (long at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(buffer + at);
      entries.push_back({entry->d_name, entry->d_ino, entry->d_type});
      at += entry->d_reclen;
    }
  }
  std::ranges::sort(entries, {}, &Listed::name);
  return entries;
}

// getdents64 has the type before the name, and the older getdents has it in the record's last byte.
std::string record_of(const Listed& entry, off_t next, bool older) {
  const std::size_t name_at = older ? offsetof(dirent64, d_type) : offsetof(dirent64, d_name);
  const auto size = static_cast<unsigned short>((offsetof(dirent64, d_name) + entry.name.size() + 8) / 8 * 8);
  const dirent64 head{entry.inode, next, size, entry.type};
  std::string record(size, '\0');
  std::memcpy(record.data(), &head, name_at);
  record.replace(name_at, entry.name.size(), entry.name);
  if (older) record.back() = static_cast<char>(entry.type);
  return record;
}

// A folder is read whole when a caller starts on it, so that it can delete entries as it goes. Each such
// listing gets a range of positions that no other has, and the open folder's position says where the
// caller is. Positions stay small, since a 32-bit program under QEMU cannot take large ones.
class Listings {
 public:
  std::optional<Answer> next(const Call& call, bool older) {
    const auto folder = std::make_shared<Descriptor>(borrow_descriptor(call));
    struct statfs system {};
    if (::fstatfs(folder->get(), &system) != 0 || system.f_type == PROC_SUPER_MAGIC) return std::nullopt;
    const off_t before = ::lseek(folder->get(), 0, SEEK_CUR);
    auto position = before;
    if (before == 0) {
      auto entries = read_sorted(*folder);
      if (!entries) return std::nullopt;
      position = add(std::move(*entries));
    }
    const auto after = listings_.upper_bound(position);
    if (after == listings_.begin()) return before < 0 ? std::nullopt : std::optional(Answer());
    const auto& [start, entries] = *std::prev(after);
    const off_t end = start + std::ssize(entries);
    if (position >= end) return Answer();

    std::string records;
    for (; position < end; ++position) {
      const auto record = record_of(entries[static_cast<std::size_t>(position - start)], position + 1, older);
      if (records.size() + record.size() > static_cast<unsigned>(call.arguments[2])) break;
      records += record;
    }
    if (::lseek(folder->get(), position, SEEK_SET) != position) return Answer{-errno};
    if (position == end) retire(start);
    return Answer{records.empty()
                      ? -EINVAL
                      : call.write(call.arguments[1], records.data(), records.size(), std::ssize(records)),
                  [folder, before] { ::lseek(folder->get(), before, SEEK_SET); }};
  }

 private:
  off_t add(std::vector<Listed> entries) {
    const off_t start = unused_;
    unused_ += std::ssize(entries) + 1;
    listings_[start] = std::move(entries);
    return start;
  }

  // The last few that were read to their end stay, for a caller that seeks back.
  void retire(off_t start) {
    finished_.push_back(start);
    for (; finished_.size() > 64; finished_.pop_front()) listings_.erase(finished_.front());
  }

  std::map<off_t, std::vector<Listed>> listings_;
  std::deque<off_t> finished_;
  off_t unused_ = 1;
};

}  // namespace

void sort_listings(Supervisor& supervisor) {
  const auto listings = std::make_shared<Listings>();
  supervisor.handle("getdents", [listings](const Call& call) { return listings->next(call, true); });
  supervisor.handle("getdents64", [listings](const Call& call) { return listings->next(call, false); });
}

}  // namespace rootsmith::sandbox
