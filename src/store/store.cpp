#include "store/store.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/place_error.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "tree/folder.hpp"

namespace rootsmith::store {
namespace {

constexpr std::string_view store_version = "rootsmith-store 1\n";
// Up to this size a blob is hashed first, and written only if it is new.
constexpr std::size_t most_held_in_memory = 1 << 20;
constexpr std::size_t least_written_at_once = 1 << 16;

fs::path note_path(const fs::path& root, const std::string& name) {
  return root / "notes" / sha256(name).hex();
}

}  // namespace

fs::path default_location() {
  if (const auto chosen = environment("ROOTSMITH_CACHE")) return *chosen;
  if (const auto cache = environment("XDG_CACHE_HOME")) return fs::path(*cache) / "rootsmith";
  if (const auto home = environment("HOME")) return fs::path(*home) / ".cache/rootsmith";
  throw UsageError("there is no place for the store, as HOME is not set", "Pass --cache DIR.");
}

Store::Store(const fs::path& root, FileLock::Mode mode, Scratch scratch_use) try
    : root_(fs::absolute(root).lexically_normal()) {
  check_version();
  for (const auto* folder : {"blobs", "downloads", "locks", "logs", "notes", "results", "tmp"}) {
    fs::create_directories(root_ / folder);
  }
  in_use_ = FileLock::try_lock(root_ / "in-use", mode);
  if (!in_use_) {
    progress::note("waiting for other work on the store " + root_.string());
    in_use_.emplace(root_ / "in-use", mode);
  }
  if (scratch_use == Scratch::none) return;
  const FileLock alone(root_ / "locks/scratch");
  remove_abandoned_scratch();
  scratch_.emplace(root_ / "tmp");
  // A default ACL would take the place of the umask in every sandbox.
  ::removexattr(scratch().c_str(), "system.posix_acl_default");
  // Likewise, the group of a set-group-id folder would take the place of the user's.
  fs::permissions(scratch(), fs::perms::set_gid, fs::perm_options::remove);
  scratch_in_use_.emplace(*scratch_ / "owner");
} catch (...) {
  rethrow_for_place("the store " + root.string() + " (--cache or ROOTSMITH_CACHE moves it)");
}

void Store::check_version() {
  fs::create_directories(root_);
  const auto marker = root_ / "version";
  for (const auto& item : fs::directory_iterator(root_)) {
    // Clean-up deletes what it does not know, so somebody's own folder must never become a store.
    const auto name = item.path().filename().string();
    if (!name.starts_with(".") && name != "lost+found" && !fs::exists(marker)) {
      throw UsageError(root_.string() + " holds other files and is not a rootsmith store",
                       "Give --cache a new or empty folder.");
    }
  }
  // A crash may leave the marker empty.
  if (!fs::exists(marker) || fs::is_empty(marker)) write_file(marker, store_version);
  if (read_file(marker) != store_version) {
    throw Error(marker.string() + ": this store is in a format that this rootsmith does not know",
                "Upgrade rootsmith, or give --cache another folder.");
  }
}

void Store::require_executable() const {
  if (struct statvfs mount{}; ::statvfs(root_.c_str(), &mount) == 0 && (mount.f_flag & ST_NOEXEC) != 0)
    throw Error(root_.string() + " is mounted noexec, so no step can start",
                "Pass --cache with a folder elsewhere.");
}

void Store::remove_abandoned_scratch() const {
  for (const auto& item : fs::directory_iterator(root_ / "tmp")) {
    try {
      if (FileLock::try_lock(item.path() / "owner")) remove_tree(item.path());
    } catch (const std::exception&) {
      // Its owner is removing it at this moment.
    }
  }
}

fs::path Store::blob_path(const Digest& digest) const {
  const auto hex = digest.hex();
  return root_ / "blobs" / hex.substr(0, 2) / hex;
}

// The order matters: a blob that becomes a program gets its new name before it loses the old one.
bool Store::has(const Digest& digest) const {
  return fs::exists(blob_path(digest)) || fs::exists(program_path(digest));
}

tree::Blob Store::add(const Producer& producer) {
  Hasher hasher;
  std::string pending;
  std::optional<AtomicFile> file;
  const auto flush = [&] {
    if (!file) file.emplace(scratch());
    file->write(pending);
    pending.clear();
  };
  producer([&](std::string_view piece) {
    hasher.update(piece);
    // Write a large piece directly. Copying it into the buffer costs more than the system call that it saves.
    if (file && piece.size() >= least_written_at_once) {
      flush();
      return file->write(piece);
    }
    pending += piece;
    if (pending.size() >= most_held_in_memory) flush();
  });
  const tree::Blob blob{hasher.finish(), hasher.size()};
  if (has(blob.digest)) return blob;
  const auto path = blob_path(blob.digest);
  flush();
  // Sandboxes see blobs through hard links, so their mode and time must not vary.
  ::fchmod(file->fd(), 0644);
  const timespec times[2] = {{tree::fixed_time, 0}, {tree::fixed_time, 0}};
  ::futimens(file->fd(), times);
  ::mkdir(path.parent_path().c_str(), 0777);
  file->commit(path);
  return blob;
}

void Store::read(const Digest& digest, const Sink& sink) const {
  if (on_missing && !has(digest)) on_missing(digest);
  auto path = blob_path(digest);
  Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.get() < 0 && errno == ENOENT) path = program_path(digest);
  if (file.get() < 0 && !fs::exists(path)) throw DamagedStore(digest);
  if (file.get() < 0) file = Descriptor::open(path, O_RDONLY);
  Hasher hasher;
  stream_file(file, path, [&](std::string_view piece) {
    hasher.update(piece);
    sink(piece);
  });
  if (hasher.finish() == digest) return;
  fs::remove(path);
  throw DamagedStore(digest);
}

std::string Store::start_of(const Digest& digest) const {
  constexpr std::size_t most_kept = 50'000;
  std::unique_lock lock(starts_mutex_);
  if (const auto found = starts_.find(digest); found != starts_.end()) return found->second;
  lock.unlock();
  auto start = Contents::start_of(digest);
  lock.lock();
  if (starts_.size() < most_kept) starts_.emplace(digest, start);
  return start;
}

void Store::verify(const Digest& digest) const {
  read(digest, [](std::string_view) {});
}

Digest Store::add_tree(const tree::Tree& tree) { return add_text(tree.serialize()).digest; }

tree::Tree Store::read_tree(const Digest& digest) const { return tree::Tree::parse(read_text(digest)); }

void Store::record_result(const Digest& key, const Digest& tree) {
  AtomicFile file(scratch());
  file.write(tree.hex());
  file.commit(root_ / "results" / key.hex());
}

std::optional<Digest> Store::find_result(const Digest& key) const {
  const auto path = root_ / "results" / key.hex();
  // Touch the result, because clean-up keeps what was used last.
  if (::utimensat(AT_FDCWD, path.c_str(), nullptr, 0) != 0 && !fs::exists(path)) return std::nullopt;
  const auto tree = Digest::parse(read_file(path));
  return tree && has(*tree) ? tree : std::nullopt;
}

void Store::forget_result(const Digest& key) { fs::remove(root_ / "results" / key.hex()); }

void Store::write_note(const std::string& name, const Json& value) {
  AtomicFile file(scratch());
  file.write(pretty(value));
  file.commit(note_path(root_, name));
}

Json Store::read_note(const std::string& name) const {
  const auto path = note_path(root_, name);
  if (!fs::exists(path)) return nullptr;
  auto value = Json::parse(read_file(path), nullptr, false);
  return value.is_discarded() ? Json() : value;
}

FileLock Store::lock(const Digest& key) const { return FileLock(root_ / "locks" / key.hex()); }

}  // namespace rootsmith::store
