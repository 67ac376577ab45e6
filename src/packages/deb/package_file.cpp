#include "packages/deb/package_file.hpp"

#include "packages/deb/control.hpp"
#include "tree/memory_contents.hpp"
#include "tree/path.hpp"

namespace rootsmith::packages::deb {
namespace {

// dpkg puts control.tar before data.tar, so one pass finds both.
tree::Tree unpack_part(archives::Reader& package, const std::string& part, tree::Contents& contents,
                       const archives::MemberFilter& keep = {}) {
  while (const auto member = package.next()) {
    if (!member->path.starts_with(part)) continue;
    auto inner = archives::Reader::nested(package);
    return archives::unpack(inner, contents, keep);
  }
  throw Error("it is not a Debian package, as it has no " + part);
}

std::string control_member(const tree::Tree& tree, const std::string& path, const tree::Contents& contents) {
  const auto* entry = tree.find(path);
  return entry != nullptr && entry->kind == tree::Kind::file ? contents.read_text(entry->content.digest) : "";
}

}  // namespace

std::string read_control(const fs::path& file) {
  archives::Reader package(file);
  tree::MemoryContents contents;
  return control_member(unpack_part(package, "control.tar", contents), "control", contents);
}

tree::Tree unpack(const archives::File& file, tree::Contents& contents, const archives::MemberFilter& keep) {
  archives::Reader package(file);
  tree::Tree tree;
  tree.overlay(unpack_part(package, "control.tar", contents), "control");
  tree.overlay(unpack_part(package, "data.tar", contents, keep), "data");
  return tree;
}

bool takes_over(const Unpacked& winner, const Unpacked& loser, const std::string& path,
                const tree::Contents& contents) {
  const auto winner_text = control_member(winner.tree, "control/control", contents);
  const auto loser_text = control_member(loser.tree, "control/control", contents);
  const Stanza ours(winner_text);
  const Stanza theirs(loser_text);
  if (ours["Package"] == theirs["Package"])
    return ours["Multi-Arch"] == "same" && theirs["Multi-Arch"] == "same";
  if (relation_names(ours["Replaces"], theirs["Package"], theirs["Version"])) return true;
  // Scripts often build the path from variables, so only the file's name is looked for.
  const auto script = control_member(winner.tree, "control/preinst", contents);
  return script.find("dpkg-divert") != std::string::npos &&
         script.find(tree::name_of(path)) != std::string::npos;
}

}  // namespace rootsmith::packages::deb
