#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/memfd.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <random>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/place_error.hpp"
#include "base/text.hpp"

namespace rootsmith {

Descriptor::~Descriptor() {
  if (fd_ >= 0) ::close(fd_);
}

Descriptor Descriptor::open(const fs::path& path, int flags, int mode) {
  const int fd = ::open(path.c_str(), flags | O_CLOEXEC, mode);
  if (fd < 0) throw_system_error(path.string());
  return Descriptor(fd);
}

Descriptor Descriptor::in_memory() {
  const long fd = ::syscall(__NR_memfd_create, "rootsmith", MFD_CLOEXEC);
  if (fd < 0) throw_system_error("creating a file in memory");
  return Descriptor(static_cast<int>(fd));
}

std::string Descriptor::read_whole() const { return read_file("/proc/self/fd/" + std::to_string(fd_)); }

void write_all(int fd, std::string_view bytes, const fs::path& name_for_errors) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(fd, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) throw_system_error("writing " + name_for_errors.string());
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void stream_file(const fs::path& path, const Sink& sink) {
  stream_file(Descriptor::open(path, O_RDONLY), path, sink);
}

void stream_file(const Descriptor& file, const fs::path& name_for_errors, const Sink& sink) {
  std::array<char, 1 << 17> buffer;
  while (true) {
    check_interrupt();
    const ssize_t count = ::read(file.get(), buffer.data(), buffer.size());
    if (count == 0) return;
    if (count < 0 && errno != EINTR) throw_system_error(name_for_errors.string());
    if (count > 0) sink({buffer.data(), static_cast<std::size_t>(count)});
  }
}

std::string read_file(const fs::path& path) {
  return collect([&](const Sink& sink) { stream_file(path, sink); });
}

AtomicFile::AtomicFile(const fs::path& folder) {
  static const auto process_tag = std::random_device()();
  static std::atomic<unsigned> counter;
  // The lock marks the file as in use. Before we hold it, another process may remove the file as abandoned.
  do {
    temporary_ = folder / fmt::format("{}{:08x}-{}", partial_prefix, process_tag, counter++);
    file_ = Descriptor(::open(temporary_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file_.get() < 0) throw_system_error("writing a file in " + folder.string());
    ::flock(file_.get(), LOCK_SH);
  } while (!fs::exists(temporary_));
}

void AtomicFile::remove_abandoned(const fs::path& folder) {
  for (const auto& item : fs::directory_iterator(folder)) {
    if (!item.path().filename().string().starts_with(partial_prefix)) continue;
    const Descriptor file(::open(item.path().c_str(), O_RDWR | O_CLOEXEC));
    if (::flock(file.get(), LOCK_EX | LOCK_NB) == 0) ::unlink(item.path().c_str());
  }
}

AtomicFile::~AtomicFile() {
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  write_all(file_.get(), bytes, "a file in " + temporary_.parent_path().string());
}

void AtomicFile::commit(const fs::path& name) {
  if (::rename(temporary_.c_str(), name.c_str()) != 0) throw_system_error("writing " + name.string());
  temporary_.clear();
}

void write_file(const fs::path& path, std::string_view bytes) {
  const auto folder = fs::absolute(path).parent_path();
  fs::create_directories(folder);
  std::optional<AtomicFile> file;
  at_place(path.string(), [&] { file.emplace(folder).write(bytes); });
  file->commit(path);
}

void remove_tree(const fs::path& path) {
  std::error_code failure;
  fs::remove_all(path, failure);
  if (!failure) return;
  if (fs::is_directory(fs::symlink_status(path))) {
    fs::permissions(path, fs::perms::owner_all, fs::perm_options::add);
    for (const auto& child : fs::directory_iterator(path)) remove_tree(child.path());
  }
  fs::remove(path);
}

TempDir::TempDir(const fs::path& parent) {
  std::string name = (parent / "rootsmith-XXXXXX").string();
  if (::mkdtemp(name.data()) == nullptr) throw_system_error("creating a folder in " + parent.string());
  path_ = name;
}

TempDir::~TempDir() {
  try {
    remove_tree(path_);
  } catch (const fs::filesystem_error&) {
    // A leftover temporary folder is no reason to fail finished work.
  }
}

fs::path installation() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path(); }

fs::path shipped_data() {
  if (const auto folder = environment("ROOTSMITH_DATA")) return fs::absolute(*folder);
  return installation() / "share/rootsmith";
}

fs::path shipped_path(const fs::path& name) {
  const auto path = (shipped_data() / name).lexically_normal();
  if (fs::exists(path)) return fs::canonical(path);
  throw Error(path.string() + ": this part of rootsmith is missing",
              "Install rootsmith again, or set ROOTSMITH_DATA to the folder that holds specs/.");
}

}  // namespace rootsmith
