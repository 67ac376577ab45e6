#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "base/stream.hpp"

namespace rootsmith {

namespace fs = std::filesystem;

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int fd) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();

  // open(2) with O_CLOEXEC; throws.
  static Descriptor open(const fs::path& path, int flags, int mode = 0666);
  // A file with no name.
  static Descriptor in_memory();
  int get() const { return fd_; }
  std::string read_whole() const;

 private:
  int fd_ = -1;
};

void write_all(int fd, std::string_view bytes, const fs::path& name_for_errors);
void stream_file(const fs::path& path, const Sink& sink);
void stream_file(const Descriptor& file, const fs::path& name_for_errors, const Sink& sink);
std::string read_file(const fs::path& path);

// A file that takes its name only on commit, so that nobody sees it half written.
class AtomicFile {
 public:
  // The folder must be on the same file system as the final name.
  explicit AtomicFile(const fs::path& folder);
  AtomicFile(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  int fd() const { return file_.get(); }
  void commit(const fs::path& name);

  // Removes what killed processes left half written.
  static void remove_abandoned(const fs::path& folder);

 private:
  static constexpr std::string_view partial_prefix = ".partial-";

  fs::path temporary_;
  Descriptor file_;
};

// Writes atomically, and creates missing folders.
void write_file(const fs::path& path, std::string_view bytes);

// Like rm -rf, and also works where folders are read-only.
void remove_tree(const fs::path& path);

class TempDir {
 public:
  explicit TempDir(const fs::path& parent = fs::temp_directory_path());
  TempDir(const TempDir&) = delete;
  ~TempDir();

  const fs::path& path() const { return path_; }
  fs::path operator/(const fs::path& name) const { return path_ / name; }

 private:
  fs::path path_;
};

// The parent of the folder that holds the running program.
fs::path installation();
// Where the shipped specs, recipes and targets are. ROOTSMITH_DATA overrides it.
fs::path shipped_data();
// The canonical path of a file or folder in shipped_data(). Throws if the installation lacks it.
fs::path shipped_path(const fs::path& name);

}  // namespace rootsmith
