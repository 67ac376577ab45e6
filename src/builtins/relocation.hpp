#pragma once

#include "base/text.hpp"
#include "tree/tree.hpp"

namespace rootsmith::builtins {

struct Relocated {
  tree::Tree tree;
  // Each as "PATH -> TARGET".
  Strings dropped_links;
};

// Makes a system's files work from any folder: links and linker scripts become relative, and links
// that dangle or leave the tree go, as do libtool's .la files.
Relocated relocate_sysroot(tree::Tree sysroot, tree::Contents& contents);

// Makes each pkg-config file find its paths from its own place. Unlike PKG_CONFIG_SYSROOT_DIR,
// that leaves the paths of the user's own prefixes alone.
void relocate_pkg_config(tree::Tree& sysroot, tree::Contents& contents);

// Makes CMake's package files look under CMAKE_SYSROOT for the system's files that they name.
void relocate_cmake_files(tree::Tree& sysroot, tree::Contents& contents);

}  // namespace rootsmith::builtins
