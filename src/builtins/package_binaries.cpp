#include "base/documents.hpp"
#include "base/pattern.hpp"
#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {
namespace {

bool may_be_binary(const std::string& path, const tree::Entry& entry) {
  const auto name = tree::name_of(path);
  return entry.kind == tree::Kind::file &&
         ((entry.mode & 0100) != 0 || name.ends_with(".a") || name.find(".so") != name.npos);
}

// The licence texts in the places where conda and RPM packages keep them.
tree::Tree own_texts(const tree::Tree& package) {
  const tree::Patterns places({"control/licenses", "control/LICENSE*", "data/usr/share/licenses",
                               "data/usr/share/doc/*/COPYING*", "data/usr/share/doc/*/LICEN[CS]E*"});
  tree::Tree texts;
  for (const auto& [path, entry] : package.entries()) {
    if (entry.kind != tree::Kind::file || !places.match(path)) continue;
    const std::string conda = "control/licenses/";
    texts.put(path.starts_with(conda) ? path.substr(conda.size()) : tree::name_of(path),
              tree::Entry::file(entry.content));
  }
  return texts;
}

// conda's sysroots declare glibc's LGPL, and have only the text of another licence.
void add_declared_texts(const tree::Tree& package, const tree::Tree& common, const tree::Contents& contents,
                        tree::Tree& texts) {
  const auto* index = package.find("control/index.json");
  if (index == nullptr) return;
  const auto declared = parse_json(contents.read_text(index->content.digest)).value("license", Json()).dump();
  const auto known = common.subtree("usr/share/common-licenses");
  for (const auto& [name, entry] : known.entries()) {
    if (entry.kind == tree::Kind::file && name.starts_with("LGPL-") &&
        declared.find(name.substr(0, name.find('.'))) != declared.npos)
      texts.put(name, tree::Entry::file(entry.content));
  }
}

// The copyright file gives only the path of a licence that many packages have.
tree::Tree debian_texts(const tree::Entry& copyright, const tree::Tree& common,
                        const tree::Contents& contents) {
  static const Pattern mention("(usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9])");
  tree::Tree texts;
  texts.put("copyright", tree::Entry::file(copyright.content));
  for (const auto& line : split(contents.read_text(copyright.content.digest), '\n')) {
    const auto found = mention.groups(line);
    if (const auto* text = found.empty() ? nullptr : common.follow(found[1]))
      texts.put(tree::name_of(found[1]), tree::Entry::file(text->content));
  }
  return texts;
}

}  // namespace

tree::Tree package_binaries(Context& context) {
  const auto all = take_packages(context);
  const auto common = context.take_or_empty("common");
  // One package's doc folder may be a link to another's, so all are joined first.
  tree::Tree documents;
  for (const auto& each : all) documents.overlay(each.tree.subtree("data/usr/share/doc"), "usr/share/doc");
  const auto texts_of = [&](const packages::Unpacked& each) {
    const auto* copyright = documents.follow("usr/share/doc/" + each.package.name + "/copyright");
    if (copyright != nullptr && copyright->kind == tree::Kind::file)
      return debian_texts(*copyright, common, context.contents);
    auto texts = own_texts(each.tree);
    add_declared_texts(each.tree, common, context.contents, texts);
    // The RPM glibc-static has no licence texts, and relies on those of glibc.
    for (const auto& other : all) {
      if (texts.empty() && other.package.version == each.package.version) texts = own_texts(other.tree);
    }
    return texts;
  };
  tree::Tree result;
  for (const auto& each : all) {
    const auto binaries = each.tree.subtree("data").filter(may_be_binary);
    result.overlay(binaries, each.package.name + "/files");
    result.overlay(texts_of(each), each.package.name + "/licences");
  }
  return result;
}

}  // namespace rootsmith::builtins
