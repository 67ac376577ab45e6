#include "release/local_files.hpp"

#include "base/base64.hpp"
#include "recipes/user_source.hpp"
#include "spec/standalone.hpp"
#include "tree/folder.hpp"
#include "tree/path.hpp"

namespace rootsmith::release {
namespace {

constexpr std::uint64_t largest_embedded_file = 1 << 20;

}  // namespace

LocalFiles read_local_files(const spec::Spec& spec, bool with_release, store::Store& store) {
  const auto standalone = spec::make_standalone(spec);
  LocalFiles local{.document = standalone.document};
  local.build_root = standalone.build_root;
  if (!with_release) local.document.erase("release");
  for (const auto& item : standalone.files) {
    const auto& place = item.first;
    const auto& file = item.second;
    if (place == "source") {
      if (!with_release) continue;
      const auto source = recipes::read_user_source(spec, store);
      local.packed.overlay(source.files, place);
      if (!source.commit.empty()) local.document["release"]["commit"] = source.commit;
    } else if (place == "sysroot") {
      // What the spec leaves out of the folder may be private.
      const auto selection = recipes::Selection::of(*spec.sysroot);
      local.packed.overlay(selection.apply(tree::read_folder(file, store)),
                           tree::join_path(place, selection.subdirectory));
    } else if (fs::is_directory(file)) {
      local.packed.overlay(tree::read_folder(file, store), place);
    } else {
      auto entry = tree::read_entry(file, store);
      // Only a file that is copied into a rootfs keeps its mode; installing changes that of the shipped ones.
      if (!place.starts_with("files/")) entry.mode = 0644;
      (entry.content.size > largest_embedded_file ? local.packed : local.embedded).put(place, entry);
    }
  }
  return local;
}

Json embed_files(const tree::Tree& files, const tree::Contents& contents) {
  auto embedded = Json::object();
  for (const auto& [path, entry] : files.entries()) {
    if (entry.kind != tree::Kind::file) continue;
    const auto bytes = contents.read_text(entry.content.digest);
    embedded[path] = is_utf8(bytes) ? Json{{"text", bytes}} : Json{{"base64", to_base64(bytes)}};
    if (entry.mode == 0755) embedded[path]["executable"] = true;
  }
  return embedded;
}

tree::Tree extract_files(const Json& embedded, tree::Contents& contents) {
  tree::Tree files;
  for (const auto& [path, file] : embedded.items()) {
    const auto bytes = file.contains("text") ? file["text"].get<std::string>()
                                             : from_base64(file.at("base64").get<std::string>());
    files.put(path,
              tree::Entry::file(contents.add_text(bytes), file.value("executable", false) ? 0755 : 0644));
  }
  return files;
}

}  // namespace rootsmith::release
