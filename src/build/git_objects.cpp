#include "build/git_objects.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "base/pattern.hpp"
#include "tree/folder.hpp"
#include "tree/path.hpp"

namespace rootsmith::build {
namespace {

constexpr std::uint64_t largest_lfs_pointer = 1024;
constexpr auto update_submodules = "Run 'git submodule update --init --recursive', or exclude the submodule.";

// What `git cat-file --batch` prints: for each object its size on a line, its bytes, and a line's end.
class ObjectStream {
 public:
  ObjectStream(const Git& git, const std::string& objects) {
    const auto input = Descriptor::in_memory();
    write_all(input.get(), objects, "git's input");
    ::lseek(input.get(), 0, SEEK_SET);
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("a pipe");
    const Descriptor written(ends[1]);
    file_.reset(::fdopen(ends[0], "r"));
    auto process = git.process({"cat-file", "--batch=%(objectsize)", "--buffer"});
    process.descriptors = {{0, input.get()}, {1, written.get()}};
    child_.emplace(process);
  }

  // Nothing if the repository lacks it.
  std::optional<tree::Blob> add_next(tree::Contents& contents) {
    std::array<char, 128> line{};
    if (std::fgets(line.data(), line.size(), file_.get()) == nullptr ||
        std::string_view(line.data()).ends_with("missing\n"))
      return std::nullopt;
    const auto blob = contents.add([&](const Sink& sink) {
      for (auto left = std::stoull(line.data()); left > 0;) {
        const auto count =
            std::fread(buffer_.data(), 1, std::min<std::size_t>(left, buffer_.size()), file_.get());
        if (count == 0) throw Error("git ended within a file", "Check the repository with 'git fsck'.");
        sink({buffer_.data(), count});
        left -= count;
      }
    });
    std::fgetc(file_.get());
    return blob;
  }

 private:
  std::unique_ptr<FILE, int (*)(FILE*)> file_{nullptr, std::fclose};
  std::optional<Child> child_;
  std::string buffer_ = std::string(1 << 16, '\0');
};

}  // namespace

UsageError absent_submodule(const fs::path& folder, const spec::Location& where) {
  return where.error("the submodule " + folder.string() + " is not checked out", update_submodules);
}

tree::Tree read_commit(const Git& git, const std::string& commit, const PathFilter& is_wanted,
                       const spec::Location& where, tree::Contents& contents) {
  tree::Tree files;
  std::vector<std::pair<std::string, std::string>> modes;
  std::string objects;
  for (const auto& line :
       split(git.ask({"ls-tree", "-rz", commit}, "'" + commit + "'", update_submodules), '\0')) {
    const auto path = line.substr(line.find('\t') + 1);
    const auto fields = split(line.substr(0, line.find('\t')), ' ');
    if (!is_wanted(path)) continue;
    if (fields.at(1) == "blob") {
      modes.emplace_back(path, fields[0]);
      objects += fields.at(2) + "\n";
    } else if (fs::exists(git.folder() / path / ".git")) {
      const auto is_wanted_below = [&](const std::string& inner) { return is_wanted(path + "/" + inner); };
      files.overlay(read_commit(git.below(path), fields.at(2), is_wanted_below, where, contents), path);
    } else {
      throw absent_submodule(git.folder() / path, where);
    }
  }
  ObjectStream stream(git, objects);
  for (const auto& [path, mode] : modes) {
    const auto blob = stream.add_next(contents);
    if (!blob) throw where.error("the repository lacks the content of '" + path + "'", "Fetch it.");
    files.put(path, mode == "120000" ? tree::Entry::link(contents.read_text(blob->digest))
                                     : tree::Entry::file(*blob, mode == "100755" ? 0755 : 0644));
  }
  return files;
}

void resolve_lfs_pointers(tree::Tree& files, const Git& git, const PathFilter& stays,
                          const spec::Location& where, tree::Contents& contents) {
  static const Pattern pointer(
      "^version https://git-lfs\\.github\\.com/spec/v1\r?\n(ext-[^\n]*\n)*oid sha256:([0-9a-f]{64})");
  const auto before = files;
  for (const auto& [path, entry] : before.entries()) {
    if (entry.kind != tree::Kind::file || entry.content.size > largest_lfs_pointer) continue;
    const auto found = pointer.groups(contents.read_text(entry.content.digest));
    if (found.empty() || stays(path)) continue;
    // A submodule has objects of its own.
    auto folder = tree::parent_of(path);
    while (!folder.empty() && !fs::exists(git.folder() / folder / ".git")) folder = tree::parent_of(folder);
    const auto& hash = found[2];
    const auto object = git.folder() / folder /
                        git.below(folder).try_to_ask({"rev-parse", "--git-common-dir"}) / "lfs/objects" /
                        hash.substr(0, 2) / hash.substr(2, 2) / hash;
    if (!fs::is_regular_file(object) || sha256_file(object).hex() != hash) {
      throw where.error(
          fmt::format("'{}' is a pointer of Git LFS, and its file is not here", path),
          "Run 'git lfs pull', or exclude it. To keep the pointer itself, name it in 'include'.");
    }
    files.put(path, tree::Entry::file(tree::read_entry(object, contents).content, entry.mode));
  }
}

}  // namespace rootsmith::build
