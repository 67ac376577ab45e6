#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/file_lock.hpp"
#include "base/json.hpp"
#include "tree/tree.hpp"

namespace rootsmith::store {

// --cache, else ROOTSMITH_CACHE, else $XDG_CACHE_HOME/rootsmith.
fs::path default_location();

// A stored file is gone, or its bytes have changed. It has been dropped, so a retry remakes it.
class DamagedStore : public std::exception {
 public:
  explicit DamagedStore(const Digest& file)
      : digest(file), message_("the store lost or damaged " + file.hex()) {}
  const char* what() const noexcept override { return message_.c_str(); }

  Digest digest;

 private:
  std::string message_;
};

// Contents by digest, and the results of steps by key. Any number of processes may share one.
class Store : public tree::Contents {
 public:
  // With `none`, opening the store makes no scratch folder, so it works on a full disk. Nothing can be added
  // then.
  enum class Scratch { own, none };

  explicit Store(const fs::path& root, FileLock::Mode mode = FileLock::Mode::shared,
                 Scratch scratch_use = Scratch::own);

  const fs::path& root() const { return root_; }
  // Private to this process and on the store's file system; removed at exit, or by a later run.
  const fs::path& scratch() const { return scratch_->path(); }

  // Throws if the store's file system is mounted noexec.
  void require_executable() const;

  tree::Blob add(const Producer& producer) override;
  void read(const Digest& digest, const Sink& sink) const override;
  // A blob can be verified only by reading all of it, so its first bytes are cached for later steps.
  std::string start_of(const Digest& digest) const override;
  bool has(const Digest& digest) const;
  // Hard links share a mode. So once a sandbox has used a blob as a program, it is kept at program_path
  // instead.
  fs::path blob_path(const Digest& digest) const;
  fs::path program_path(const Digest& digest) const { return blob_path(digest) += ".x"; }
  // Throws DamagedStore.
  void verify(const Digest& digest) const;

  Digest add_tree(const tree::Tree& tree);
  tree::Tree read_tree(const Digest& digest) const;

  void record_result(const Digest& key, const Digest& tree);
  std::optional<Digest> find_result(const Digest& key) const;
  void forget_result(const Digest& key);

  // Small records that are safe to lose, such as what a step last ran with.
  void write_note(const std::string& name, const Json& value);
  // Null if there is none.
  Json read_note(const std::string& name) const;

  // Holds off other threads and processes that want to make the same thing.
  FileLock lock(const Digest& key) const;

  // Called before reading a file that the store lacks. It may add the file.
  std::function<void(const Digest&)> on_missing;

 private:
  void check_version();
  void remove_abandoned_scratch() const;

  fs::path root_;
  // Shared by every user of the store; clean-up takes it exclusively.
  std::optional<FileLock> in_use_;
  std::optional<FileLock> scratch_in_use_;
  std::optional<TempDir> scratch_;
  mutable std::mutex starts_mutex_;
  mutable std::map<Digest, std::string> starts_;
};

}  // namespace rootsmith::store
