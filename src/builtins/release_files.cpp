#include <fmt/format.h>

#include "audit/inputs/input.hpp"
#include "builtins/functions.hpp"
#include "elf/bytes.hpp"
#include "elf/file.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {
namespace {

// The deepest folder that holds every file, stopping above bin, lib and the like. For a system's root, it is
// usr.
std::string top_folder(const tree::Tree& files) {
  static const tree::Patterns is_inner({"bin", "sbin", "lib", "lib64", "libexec"});
  for (std::string top;;) {
    if (const auto* usr = files.find(tree::join_path(top, "usr"));
        usr != nullptr && usr->kind == tree::Kind::directory)
      return tree::join_path(top, "usr");
    const auto below = files.subtree(top);
    if (below.empty()) return top;
    const auto& [first, entry] = *below.entries().begin();
    if (entry.kind != tree::Kind::directory || is_inner.match(first) ||
        below.subtree(first).entries().size() + 1 != below.entries().size())
      return top;
    top = tree::join_path(top, first);
  }
}

std::uint64_t bytes_after_image(std::string_view bytes) {
  const auto file = elf::read(bytes, elf::Detail::sections);
  const bool is_wide = file.bits == 64;
  const auto field = [&](std::size_t at, unsigned size) {
    return Cursor(bytes.substr(at), file.big_endian).number(size);
  };
  // Where the table of sections ends: e_shoff, e_shentsize and their count.
  auto end = field(is_wide ? 40 : 32, is_wide ? 8 : 4) + field(is_wide ? 58 : 46, 2) * file.sections.size();
  const auto reach = [&](std::string_view part) {
    if (!part.empty()) end = std::max<std::uint64_t>(end, part.data() + part.size() - bytes.data());
  };
  for (const auto& section : file.sections) reach(section.bytes);
  for (const auto& segment : file.segments) reach(segment.bytes);
  return bytes.find_first_not_of('\0', end) == bytes.npos ? 0 : bytes.size() - end;
}

void require_each_pattern(const tree::Tree& files, const Strings& patterns, const std::string& key) {
  for (const auto& pattern : patterns) {
    const tree::Patterns one({pattern});
    const auto is_found = [&](const auto& item) {
      return item.second.kind != tree::Kind::directory && one.match(item.first);
    };
    if (std::ranges::any_of(files.entries(), is_found)) continue;
    throw UsageError("the command left no file like '" + pattern + "'",
                     "Correct '" + key + "'. Its patterns start at the source's top folder.");
  }
}

// An absolute link into /workspace would dangle outside the build.
void make_links_relative(tree::Tree& files) {
  const std::string workspace = "/workspace/";
  const auto before = files;
  for (const auto& [path, entry] : before.entries()) {
    if (entry.kind != tree::Kind::link || !entry.target.starts_with(workspace)) continue;
    const auto target = before.resolve(entry.target.substr(workspace.size()), false);
    if (!target || before.find(*target) == nullptr) {
      throw UsageError(fmt::format("'{}' is a link to {}, which is not collected", path, entry.target),
                       "Collect that too, or have the command copy it.");
    }
    files.put(path, tree::Entry::link(tree::relative_target(path, *target)));
  }
}

}  // namespace

tree::Tree collect_files(Context& context) {
  auto found = context.take("files").filter(
      [](const auto&, const auto& entry) { return entry.kind != tree::Kind::directory; });
  require_each_pattern(found, context.words("patterns"), "collect");
  return found;
}

tree::Tree collect(Context& context) {
  auto found = context.take("files");
  const auto root = context.word("root");
  require_each_pattern(found, context.words("patterns"), root.empty() ? "collect" : "collect' or 'root");
  make_links_relative(found);
  if (root.empty()) return found;
  for (const auto& [path, entry] : found.entries()) {
    if (path.starts_with(root + "/") ||
        (entry.kind == tree::Kind::directory && (root + "/").starts_with(path + "/")))
      continue;
    throw UsageError(fmt::format("'{}' is collected, and is not in the folder '{}'", path, root),
                     "Have the command put it there, or list it under 'artifacts'.");
  }
  return found.subtree(root);
}

tree::Tree artifacts(Context& context) {
  const tree::Patterns wanted(context.words("patterns"));
  const tree::Patterns excluded(context.words("exclude"));
  const auto all = context.take("files");
  const auto found =
      all.filter([&](const auto& path, const auto&) { return wanted.match(path) && !excluded.match(path); });
  require_each_pattern(found, context.words("patterns"), "artifacts");
  tree::Tree named;
  for (const auto& [path, entry] : found.entries()) {
    const auto* file = all.follow(path);
    if (entry.kind == tree::Kind::directory) continue;
    if (file == nullptr || file->kind != tree::Kind::file)
      throw UsageError("the artifact '" + path + "' is a link to no collected file", "Name the file itself.");
    if (named.find(tree::name_of(path)) != nullptr)
      throw UsageError("two artifacts are named " + tree::name_of(path), "Have the command rename one.");
    named.put(tree::name_of(path), tree::Entry::file(file->content));
  }
  return named;
}

tree::Tree linked_files(Context& context) {
  const auto files = context.take("files");
  auto result = context.only_file("top", top_folder(files));
  result.overlay(files.filter([&](const std::string&, const tree::Entry& entry) {
    return entry.kind != tree::Kind::file ||
           format_of(context.contents.start_of(entry.content.digest)) == Format::elf;
  }),
                 "files");
  return result;
}

tree::Tree apply_changes(Context& context) {
  auto files = context.take("files");
  const auto changes = context.take("changes").subtree("files");
  for (auto [path, entry] : changes.entries()) {
    const auto* old = files.find(path);
    if (old != nullptr && old->kind != tree::Kind::file) continue;
    if (old != nullptr && old->content != entry.content) {
      if (const auto size = bytes_after_image(context.contents.read_text(old->content.digest)); size > 0) {
        throw UsageError(
            fmt::format("{} has {} of data after its ELF image, which stripping it or setting its run path "
                        "would lose",
                        path, human_size(size)),
            "Before the command appends that data, have it strip the file, and link it with its run path, "
            "as in -Wl,-rpath,'$ORIGIN/../lib'.");
      }
    }
    if (old != nullptr) entry.mode = old->mode;
    files.put(path, entry);
  }
  return files;
}

}  // namespace rootsmith::builtins
