#pragma once

#include <memory>
#include <optional>

#include "base/files.hpp"
#include "base/text.hpp"
#include "tree/tree.hpp"

namespace rootsmith::audit {

enum class Format { other, elf, archive, thin_archive, mach_o, universal, bitcode };

// The first 8 bytes are enough.
Format format_of(std::string_view bytes);

// Files that are audited together, or a sysroot.
class Input {
 public:
  Input(tree::Tree tree, const tree::Contents& contents) : tree_(std::move(tree)), contents_(&contents) {}
  // A binary, a folder or a tarball. Throws UsageError if there is no such path, and Error for other files.
  explicit Input(const fs::path& path);

  const tree::Tree& tree() const { return tree_; }
  // As the user knows it.
  std::string display(const std::string& path) const;
  // Empty if the file is no binary.
  std::string read_binary(const std::string& path) const;
  // The regular file that a path leads to. On disk, that may be outside the input.
  std::optional<std::string> locate(const std::string& path) const;

 private:
  void list_folder();

  tree::Tree tree_;
  // The files are in one of these two.
  const tree::Contents* contents_ = nullptr;
  fs::path folder_;
  std::shared_ptr<tree::Contents> unpacked_;
  std::string label_;
  bool single_file_ = false;
};

}  // namespace rootsmith::audit
