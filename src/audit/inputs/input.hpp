#pragma once

#include <memory>
#include <optional>

#include "audit/inputs/package.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "elf/format.hpp"
#include "target/target.hpp"
#include "tree/tree.hpp"

namespace rootsmith::audit {

struct Bytes {
  std::shared_ptr<const void> owner;
  std::string_view view;
};

// Files that are audited together, or a system's.
class Input {
 public:
  // Where the files will be. Those of one kind of package are installed together.
  enum class Place { anywhere, root, conda_prefix, site_packages, image };

  Input(tree::Tree tree, const tree::Contents& contents, std::string label = "")
      : tree_(std::move(tree)), contents_(&contents), label_(std::move(label)) {}
  Input(tree::Tree tree, std::shared_ptr<tree::Contents> contents, std::string label)
      : tree_(std::move(tree)),
        contents_(contents.get()),
        owned_(std::move(contents)),
        label_(std::move(label)) {}
  static Input of_folder(const fs::path& path);
  static Input of_file(const fs::path& path);

  const tree::Tree& tree() const { return tree_; }
  // The same files at other paths. `origins` has the old path by the new, and the user still sees that.
  void rearrange(tree::Tree tree, std::map<std::string, std::string> origins) {
    tree_ = std::move(tree);
    origins_ = std::move(origins);
  }
  // As the user knows it.
  std::string display(const std::string& path) const;
  // Empty if the file is no binary.
  Bytes read_binary(const std::string& path) const;
  void read(const std::string& path, const Sink& sink) const;
  // The regular file that a path leads to, as the kernel follows it. On disk, that may be outside the input.
  std::optional<std::string> locate(const std::string& path) const;
  // Those of /etc/ld.so.conf, or of a loader's own list, /etc/ld-NAME.path.
  Strings configured_folders() const;
  // Where it is an image, or has a loader of its own. Else null.
  const target::Architecture* own_architecture() const;

  Place place = Place::anywhere;
  std::optional<Package> package;
  // From an image's configuration.
  const target::Architecture* architecture = nullptr;
  Strings library_path;
  // The folders that could not be listed, each with the reason.
  std::vector<std::pair<std::string, std::string>> unreadable;

 private:
  Input(fs::path folder, std::string label) : folder_(std::move(folder)), label_(std::move(label)) {}
  void list_folder(const std::string& below);
  void add_configured_folders(const std::string& file, Strings& folders, int depth) const;

  tree::Tree tree_;
  // The files are in one of these two.
  const tree::Contents* contents_ = nullptr;
  fs::path folder_;
  std::shared_ptr<tree::Contents> owned_;
  std::string label_;
  std::map<std::string, std::string> origins_;
  bool single_file_ = false;
};

struct Location {
  const Input* input = nullptr;
  std::string path;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison's own 0 for a pointer.
  auto operator<=>(const Location&) const = default;
};

}  // namespace rootsmith::audit
