#include "tree/folder.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace rootsmith::tree {

Entry read_entry(const fs::path& file, Contents& contents) {
  const bool is_program = (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
  return Entry::file(contents.add([&](const Sink& sink) { stream_file(file, sink); }),
                     is_program ? 0755 : 0644);
}

Tree read_folder(const fs::path& folder, Contents& contents, Modes modes) {
  Tree tree;
  for (const auto& item : fs::recursive_directory_iterator(folder)) {
    const auto path = item.path().lexically_relative(folder).string();
    const auto status = item.symlink_status();
    if (fs::is_symlink(status)) {
      tree.put(path, Entry::link(fs::read_symlink(item).string()));
    } else if (fs::is_directory(status) || fs::is_regular_file(status)) {
      auto entry = fs::is_directory(status) ? Entry::directory() : read_entry(item, contents);
      if (modes == Modes::exact) entry.mode = static_cast<std::uint32_t>(status.permissions());
      tree.put(path, entry);
    }
  }
  return tree;
}

void set_fixed_time(const fs::path& path) {
  const std::array<timespec, 2> times{{{fixed_time, 0}, {fixed_time, 0}}};
  if (::utimensat(AT_FDCWD, path.c_str(), times.data(), AT_SYMLINK_NOFOLLOW) != 0) {
    throw_system_error(path.string());
  }
}

void lay_out(const Tree& tree, const fs::path& folder,
             const std::function<void(const Entry&, const fs::path&)>& write_file) {
  fs::create_directories(folder);
  fs::permissions(folder, fs::perms(0755));
  for (const auto& [path, entry] : tree.entries()) {
    check_interrupt();
    const auto place = folder / path;
    if (entry.kind == Kind::file) {
      write_file(entry, place);
    } else if (entry.kind == Kind::link) {
      fs::create_symlink(entry.target, place);
    } else {
      fs::create_directory(place);
      fs::permissions(place, fs::perms(entry.mode | 0700));
    }
  }
  for (const auto& [path, entry] : tree.entries()) {
    if (entry.kind != Kind::file) set_fixed_time(folder / path);
  }
}

void write_folder(const Tree& tree, const Contents& contents, const fs::path& folder) {
  lay_out(tree, folder, [&](const Entry& entry, const fs::path& place) {
    if (entry.mode == 0644 && contents.hand_over(entry.content.digest, place)) return;
    const auto file = Descriptor::open(place, O_WRONLY | O_CREAT | O_EXCL, 0600);
    contents.read(entry.content.digest, [&](std::string_view piece) { write_all(file.get(), piece, place); });
    // Set-id bits would lend the caller's identity to whoever runs the file.
    fs::permissions(place, fs::perms(entry.mode & 0777));
    set_fixed_time(place);
  });
}

}  // namespace rootsmith::tree
