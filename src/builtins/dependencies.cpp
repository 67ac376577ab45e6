#include "archive/unpack.hpp"
#include "archive/zip_writer.hpp"
#include "base/pattern.hpp"
#include "base/toml.hpp"
#include "builtins/functions.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {
namespace {

tree::Tree licence_texts_in(const tree::Tree& files, const std::string& folder) {
  static const Pattern is_licence("^(licen[cs]e|unlicense|copying|copyright|notice|patents)");
  tree::Tree texts;
  const auto own = files.subtree(files.resolve(folder).value_or(folder));
  for (const auto& item : own.entries()) {
    if (!is_licence.match(lower_case(item.first)) || item.first.ends_with(".go") ||
        item.first.ends_with(".rs"))
      continue;
    const auto* file = files.follow(tree::join_path(folder, item.first));
    if (file != nullptr && file->kind == tree::Kind::file)
      texts.put(item.first, tree::Entry::file(file->content));
  }
  return texts;
}

// The `license` in that table of the folder's Cargo.toml, or empty if there is none.
std::string declared_licence(const tree::Tree& files, const std::string& folder, const std::string& section,
                             const tree::Contents& contents) {
  const auto* manifest = files.follow(folder + "/Cargo.toml");
  if (manifest == nullptr || manifest->kind != tree::Kind::file) return "";
  const auto said = parse_toml(contents.read_text(manifest->content.digest), folder + "/Cargo.toml")
                        .value(Json::json_pointer(section + "/license"), Json());
  // Old crates write "MIT/Apache-2.0".
  return said.is_string() ? replace_all(replace_all(said, " / ", "/"), "/", " OR ") : "";
}

}  // namespace

tree::Tree go_module(Context& context) {
  archives::Reader reader(context.archive());
  const auto files = archives::unpack(reader, context.contents);
  tree::Tree result;
  // Pack the module anew, because proxies may compress the same module differently.
  const auto zip =
      context.contents.add([&](const Sink& sink) { archives::write_zip(files, context.contents, sink); });
  result.put(context.word("path"), tree::Entry::file(zip));
  result.overlay(licence_texts_in(files, context.word("top")), "licences/" + context.word("top"));
  return result;
}

tree::Tree dependency_licences(Context& context) {
  const std::map<std::string, tree::Tree> trees{{"offered", context.take("offered")},
                                                {"source", context.take_or_empty("source")}};
  tree::Tree result;
  auto declared = Json::object();
  for (const auto& [fact, each] : context.parameters.at("dependencies").items()) {
    const auto& files = trees.at(each.at("input"));
    const std::string folder = each.at("folder");
    const auto top = each.value("top", folder);
    const auto own = licence_texts_in(files, folder);
    result.put("texts/" + fact, tree::Entry::directory());
    result.overlay(own.empty() ? licence_texts_in(files, top) : own, "texts/" + fact);
    auto said = declared_licence(files, folder, "/package", context.contents);
    if (said.empty()) said = declared_licence(files, top, "/workspace/package", context.contents);
    if (!said.empty()) declared[fact] = said;
  }
  result.put("declared.json", tree::Entry::file(context.contents.add_text(pretty(declared))));
  return result;
}

}  // namespace rootsmith::builtins
