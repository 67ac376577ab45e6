#pragma once

#include "tree/tree.hpp"

namespace rootsmith::archives {

enum class TarStyle {
  // pax, with identical programs as hard links.
  output,
  // GNU's format, with names that start at "./" and no hard link.
  dpkg,
};

// Writes a tree as a canonical tar: sorted, with fixed times and numeric owners.
void write_tar(const tree::Tree& tree, const tree::Contents& contents, const Sink& sink,
               TarStyle style = TarStyle::output);

}  // namespace rootsmith::archives
