#pragma once

#include <set>

#include "tree/tree.hpp"

namespace rootsmith::builtins {

// An ELF file or a static library.
struct Binary {
  std::string name;
  Digest digest;
  // A program or a shared library.
  bool is_linked = false;
  // The hash of such a file's .text, which strip and patchelf leave as it is. Empty if it has none.
  std::string code;
  // The libraries whose marked headers were compiled into it.
  std::set<std::string> marks;
};

// Returns the file itself if it is a binary, or the binaries inside it if it is a tarball, zip file or
// package.
std::vector<Binary> binaries_in(const std::string& name, const tree::Blob& file,
                                const tree::Contents& contents);

}  // namespace rootsmith::builtins
