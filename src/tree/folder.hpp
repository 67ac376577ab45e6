#pragma once

#include "base/files.hpp"
#include "tree/tree.hpp"

namespace rootsmith::tree {

enum class Modes {
  // 0755 for folders and programs, else 0644: the umask of a checkout leaves no trace.
  normalized,
  exact,
};

// A real file, with a normalized mode.
Entry read_entry(const fs::path& file, Contents& contents);

// Reads a real folder. Everything belongs to root; devices, pipes and sockets are left out.
Tree read_folder(const fs::path& folder, Contents& contents, Modes modes = Modes::normalized);

// Writes copies of a tree's files, with their modes, into a new or empty folder.
void write_folder(const Tree& tree, const Contents& contents, const fs::path& folder);

// As write_folder, with `write_file` making each regular file.
void lay_out(const Tree& tree, const fs::path& folder,
             const std::function<void(const Entry&, const fs::path&)>& write_file);

// Gives a file, folder or link the fixed time.
void set_fixed_time(const fs::path& path);

}  // namespace rootsmith::tree
