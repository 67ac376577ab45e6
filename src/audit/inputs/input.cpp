#include "audit/inputs/input.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "target/table.hpp"
#include "tree/path.hpp"

namespace rootsmith::audit {
namespace {

Bytes map_if_binary(const fs::path& path) {
  const auto file = Descriptor::open(path, O_RDONLY);
  char head[magic_size];
  const auto got = ::read(file.get(), head, sizeof head);
  struct stat status {};
  if (got < 0 || ::fstat(file.get(), &status) != 0) throw_system_error(path.string());
  if (format_of({head, static_cast<std::size_t>(got)}) == Format::other) return {};
  const auto size = static_cast<std::size_t>(status.st_size);
  // libelf may write to what it is given.
  void* start = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file.get(), 0);
  if (start == MAP_FAILED) throw_system_error(path.string());
  return {std::shared_ptr<void>(start, [size](void* mapped) { ::munmap(mapped, size); }),
          {static_cast<const char*>(start), size}};
}

// The mode and the capabilities decide whether the loader runs a program in its secure mode.
tree::Entry entry_on_disk(const fs::directory_entry& file) {
  auto entry =
      tree::Entry::file({.size = file.file_size()}, static_cast<std::uint32_t>(file.status().permissions()));
  char bytes[64];
  if (const auto size = ::getxattr(file.path().c_str(), tree::capability_name, bytes, sizeof bytes); size > 0)
    entry.attributes[tree::capability_name].assign(bytes, static_cast<std::size_t>(size));
  return entry;
}

}  // namespace

Input Input::of_folder(const fs::path& path) {
  Input input(path, path.string().ends_with('/') ? path.string() : path.string() + "/");
  input.list_folder("");
  return input;
}

Input Input::of_file(const fs::path& path) {
  // $ORIGIN is where the file really is.
  const auto real = fs::canonical(path);
  Input input(real.parent_path(), path.string());
  input.tree_.put(real.filename().string(), entry_on_disk(fs::directory_entry(real)));
  input.single_file_ = true;
  return input;
}

// Not tree::read_folder, which would read every file.
void Input::list_folder(const std::string& below) {
  try {
    for (const auto& item : fs::directory_iterator(folder_ / below)) {
      const auto path = tree::join_path(below, item.path().filename().string());
      if (item.is_symlink()) {
        tree_.put(path, tree::Entry::link(fs::read_symlink(item).string()));
      } else if (item.is_directory()) {
        list_folder(tree_.put(path, tree::Entry::directory()));
      } else if (item.is_regular_file()) {
        tree_.put(path, entry_on_disk(item));
      }
    }
  } catch (const fs::filesystem_error& error) {
    unreadable.emplace_back(below, error.code().message());
  }
}

std::string Input::display(const std::string& path) const {
  if (const auto origin = origins_.find(path); origin != origins_.end()) return label_ + origin->second;
  if (!single_file_) return label_ + path;
  return tree_.find(path) != nullptr ? label_ : (folder_ / path).lexically_normal().string();
}

void Input::read(const std::string& path, const Sink& sink) const {
  contents_ != nullptr ? contents_->read(tree_.find(path)->content.digest, sink)
                       : stream_file(folder_ / path, sink);
}

Bytes Input::read_binary(const std::string& path) const {
  if (contents_ == nullptr) return map_if_binary(folder_ / path);
  const auto& file = tree_.find(path)->content;
  if (format_of(contents_->start_of(file.digest)) == Format::other) return {};
  const auto bytes = std::make_shared<std::string>();
  bytes->reserve(file.size);
  read(path, [&](std::string_view piece) { *bytes += piece; });
  return {bytes, *bytes};
}

std::optional<std::string> Input::locate(const std::string& path) const {
  const auto resolved = single_file_ ? std::nullopt : tree_.resolve(path);
  if (!resolved) {
    std::error_code absent;
    if (contents_ != nullptr || !fs::is_regular_file(folder_ / path, absent)) return std::nullopt;
    return fs::relative(folder_ / path, folder_).string();
  }
  const auto* entry = tree_.find(*resolved);
  if (entry == nullptr || entry->kind != tree::Kind::file) return std::nullopt;
  // The kernel does not climb out of a folder that is not there.
  for (auto at = path.find("/../"); at != std::string::npos; at = path.find("/../", at + 1)) {
    const auto folder = tree_.resolve(path.substr(0, at)).value_or("");
    const auto* above = tree_.find(folder);
    if (!folder.empty() && (above == nullptr || above->kind != tree::Kind::directory)) return std::nullopt;
  }
  return resolved;
}

void Input::add_configured_folders(const std::string& file, Strings& folders, int depth) const {
  const auto found = locate(file);
  if (!found || depth > 2) return;
  for (const auto& whole : split(collect([&](const Sink& sink) { read(*found, sink); }), '\n')) {
    const std::string line(trim(std::string_view(whole).substr(0, whole.find('#'))));
    if (line.starts_with('/')) append(folders, split(line, ':'));
    if (!line.starts_with("include")) continue;
    const auto pattern = (fs::path("/etc") / trim(std::string_view(line).substr(7))).relative_path();
    for (const auto& item : tree_.entries()) {
      if (item.first.starts_with("etc/") && ::fnmatch(pattern.c_str(), item.first.c_str(), FNM_PATHNAME) == 0)
        add_configured_folders(item.first, folders, depth + 1);
    }
  }
}

Strings Input::configured_folders() const {
  Strings folders;
  const auto& entries = tree_.entries();
  // A package brings only its own part of the list.
  const auto* start = tree_.find("etc/ld.so.conf") != nullptr ? "etc/ld.so.conf" : "etc/ld.so.conf.d/";
  for (const std::string prefix : {start, "etc/ld-"}) {
    for (auto item = entries.lower_bound(prefix); item != entries.end() && item->first.starts_with(prefix);
         ++item) {
      if (item->first.ends_with(".conf") || item->first.ends_with(".path"))
        add_configured_folders(item->first, folders, 0);
    }
  }
  return folders;
}

const target::Architecture* Input::own_architecture() const {
  const target::Architecture* found = nullptr;
  for (const auto* row : target::Table::shipped().all()) {
    if (tree_.follow(row->loader) == nullptr ||
        (architecture != nullptr && !row->same_machine(*architecture)))
      continue;
    // Of ARMv6 and ARMv7, an image says which it is.
    if (architecture != nullptr && row->oci_variant != architecture->oci_variant) continue;
    if (found == nullptr || row->libc.is_usual || found->libc == row->libc) found = row;
  }
  return found != nullptr ? found : architecture;
}

}  // namespace rootsmith::audit
