#include "build/user_source.hpp"

#include <fmt/format.h>

#include "base/process.hpp"
#include "build/export.hpp"
#include "tree/folder.hpp"
#include "tree/path.hpp"

namespace rootsmith::build {
namespace {

std::string ask_git(const spec::Checkout& checkout, const Strings& arguments, std::string_view input = {}) {
  Process git{.arguments = {"git", "--no-replace-objects"}, .folder = checkout.folder};
  append(git.arguments, arguments);
  auto answer = run_process(git, input);
  if (answer.status == 0) return std::move(answer.out);
  throw checkout.where.error(fmt::format("git cannot read '{}' in {}: {}", checkout.commit,
                                         checkout.folder.string(), trim(answer.err)),
                             "Fetch that commit, or correct the folder and 'commit'.");
}

// From git's objects, as an archive or a checkout would depend on attributes and on the user's settings.
UserSource read_commit(const spec::Checkout& checkout, const tree::Patterns& excluded,
                       tree::Contents& contents) {
  UserSource source{.commit = std::string(
                        trim(ask_git(checkout, {"rev-parse", "--verify", checkout.commit + "^{commit}"})))};
  std::vector<std::pair<std::string, std::string>> modes;
  std::string objects;
  for (const auto& line : split(ask_git(checkout, {"ls-tree", "-rz", source.commit}), '\0')) {
    const auto path = line.substr(line.find('\t') + 1);
    const auto fields = split(line.substr(0, line.find('\t')), ' ');
    if (excluded.match(path)) continue;
    if (fields.at(1) != "blob") {
      throw checkout.where.error("'" + path + "' is a submodule, whose files are not in the commit",
                                 "Exclude it, or remove 'commit' and build from a checkout.");
    }
    modes.emplace_back(path, fields[0]);
    objects += fields.at(2) + "\n";
  }
  const auto all = ask_git(checkout, {"cat-file", "--batch=%(objectsize)"}, objects);
  std::size_t at = 0;
  for (const auto& [path, mode] : modes) {
    const auto start = all.find('\n', at) + 1;
    const auto size = all.substr(at, start - at - 1);
    if (size.ends_with("missing"))
      throw checkout.where.error("the repository lacks the content of '" + path + "'", "Fetch it.");
    const auto bytes = std::string_view(all).substr(start, std::stoull(size));
    source.files.put(path, mode == "120000"
                               ? tree::Entry::link(std::string(bytes))
                               : tree::Entry::file(contents.add_text(bytes), mode == "100755" ? 0755 : 0644));
    at = start + bytes.size() + 1;
  }
  return source;
}

// The files and links of a working tree.
tree::Tree read_checkout(const fs::path& folder, const tree::Patterns& excluded, store::Store& store) {
  tree::Tree found;
  for (fs::recursive_directory_iterator item(folder), end; item != end; ++item) {
    const auto path = item->path().lexically_relative(folder).string();
    const auto status = item->symlink_status();
    if (excluded.match(path) || (fs::is_directory(status) && fs::equivalent(*item, store.root()))) {
      item.disable_recursion_pending();
    } else if (fs::is_symlink(status)) {
      found.put(path, tree::Entry::link(fs::read_symlink(*item)));
    } else if (fs::is_regular_file(status)) {
      found.put(path, tree::read_entry(*item, store));
    }
  }
  return found;
}

}  // namespace

UserSource read_user_source(const std::string& spec_name, const spec::Checkout& checkout,
                            store::Store& store) {
  auto patterns = checkout.exclude;
  patterns.emplace_back("**/.git");
  // Otherwise one build's outputs would be the next one's source.
  for (const auto* kind : {"sysroot", "toolchain", "rootfs", "library-*", "source"}) {
    patterns.push_back(fmt::format("**/{}-{}.tar.zst", spec_name, kind));
  }
  for (const auto* file : {"image.tar", "*release.tar.*", "*release-debug.tar.*"})
    patterns.push_back(fmt::format("**/{}-{}", spec_name, file));
  for (const auto& record : record_names(spec_name)) patterns.push_back("**/" + record);
  const tree::Patterns excluded(patterns);
  if (!checkout.commit.empty()) return read_commit(checkout, excluded, store);
  return {read_checkout(checkout.folder, excluded, store)};
}

}  // namespace rootsmith::build
