#include "oci/whiteouts.hpp"

#include <set>

#include "archive/unpack.hpp"
#include "tree/path.hpp"

namespace rootsmith::oci {
namespace {

const std::string whiteout_prefix = ".wh.";
const std::string opaque_whiteout = ".wh..wh..opq";

void apply_whiteout(tree::Tree& system, const std::string& path) {
  const auto folder = system.resolve(tree::parent_of(path));
  if (!folder) return;
  const auto name = tree::name_of(path);
  if (name != opaque_whiteout)
    return system.erase(tree::join_path(*folder, name.substr(whiteout_prefix.size())));
  const auto inside = system.subtree(*folder);
  for (const auto& [child, entry] : inside.entries()) system.erase(tree::join_path(*folder, child));
}

}  // namespace

void apply_layer(tree::Tree& system, const archives::File& layer, tree::Contents& contents,
                 const std::function<void(const std::string&)>& hear) {
  std::set<std::string> listed;
  archives::Reader reader(layer);
  // Revision 1 of unpack-layers, which reads leniently, keeps no extended attributes.
  reader.keeps_attributes = layer.reading == archives::Reading::exact;
  const auto changes = archives::unpack(reader, contents, [&](const std::string& path) {
    listed.insert(path);
    if (hear) hear(path);
    return true;
  });
  const auto is_whiteout = [](const std::string& path) {
    return tree::name_of(path).starts_with(whiteout_prefix);
  };
  for (const auto& [path, entry] : changes.entries()) {
    // A folder that the layer lists takes the place of a link, and hides what the link led to.
    const auto place = system.resolve(path, false);
    const auto* old = place ? system.find(*place) : nullptr;
    if (old != nullptr && old->kind != entry.kind && listed.contains(path)) system.erase(*place);
    if (is_whiteout(path)) apply_whiteout(system, path);
  }
  for (const auto& [path, entry] : changes.entries()) {
    const bool implied = entry.kind == tree::Kind::directory && !listed.contains(path);
    if (!is_whiteout(path) && (!implied || system.follow(path) == nullptr)) system.put(path, entry);
  }
}

void add_whiteouts(tree::Tree& layer, const tree::Tree& below, const tree::Tree& system,
                   tree::Contents& contents) {
  std::set<std::string> folders;
  Strings whiteouts;
  for (const auto& [path, entry] : below.entries()) {
    const auto folder = tree::parent_of(path);
    const auto* parent = system.find(folder);
    if (system.find(path) != nullptr || parent == nullptr || parent->kind != tree::Kind::directory) continue;
    folders.insert(folder);
    whiteouts.push_back(tree::join_path(folder, whiteout_prefix + tree::name_of(path)));
  }
  layer.overlay(system.filter([&](const std::string& path, const auto&) { return folders.contains(path); }));
  for (const auto& path : whiteouts) layer.put(path, tree::Entry::file(contents.add_text("")));
}

}  // namespace rootsmith::oci
