#include <set>

#include "base/pattern.hpp"
#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"

namespace rootsmith::builtins {
namespace {

std::set<std::string> licences_named_in(const std::string& copyright) {
  static const Pattern common("/usr/share/common-licenses/([A-Za-z0-9.-]*[A-Za-z0-9])");
  std::set<std::string> declared;
  std::set<std::string> mentioned;
  for (const auto& line : split(copyright, '\n')) {
    if (const auto name = trim(line.starts_with("License:") ? std::string_view(line).substr(8) : "");
        !name.empty()) {
      declared.emplace(name);
    } else if (line.find("common-licenses") != line.npos) {
      if (const auto found = common.groups(line); !found.empty()) mentioned.insert("mentions " + found[1]);
    }
  }
  // Free text does not say, in a way that a program can read, whether later versions apply too.
  return copyright.starts_with("Format") && !declared.empty() ? declared : mentioned;
}

}  // namespace

tree::Tree licences(Context& context) {
  const auto all = take_packages(context);
  // One package's doc folder may be a link to another's, so all are joined first.
  tree::Tree documents;
  for (const auto& each : all) documents.overlay(each.tree.subtree("data/usr/share/doc"), "usr/share/doc");
  auto named = Json::object();
  for (const auto& each : all) {
    const auto* file = documents.follow("usr/share/doc/" + each.package.name + "/copyright");
    if (file == nullptr || file->kind != tree::Kind::file) continue;
    named[each.package.name] = licences_named_in(context.contents.read_text(file->content.digest));
  }
  return context.only_file("licences.json", pretty(named));
}

}  // namespace rootsmith::builtins
