#include "recipes/licences.hpp"

#include "base/pattern.hpp"

namespace rootsmith::recipes {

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

StepPtr licences_step(Inputs& inputs, const std::string& section) {
  const auto& locked = inputs.locked(section);
  auto step = inputs.over_packages("licences of " + section + " packages", section, locked);
  step.definition = {{"licences", 1}};
  step.run = [locked](steps::Context& context) {
    // One package's folder may be a link to another's.
    tree::Tree documents;
    for (const auto& [package, unpacked] : unpacked_inputs(context, locked)) {
      documents.overlay(unpacked.subtree("data/usr/share/doc"), "usr/share/doc");
    }
    auto licences = Json::object();
    for (const auto& package : locked) {
      const auto* file = documents.follow("usr/share/doc/" + package.name + "/copyright");
      if (file == nullptr || file->kind != tree::Kind::file) continue;
      licences[package.name] = licences_named_in(context.store.read_text(file->content.digest));
    }
    tree::Tree result;
    result.put("licences", tree::Entry::file(context.store.add_text(pretty(licences))));
    return result;
  };
  return steps::make_step(std::move(step));
}

}  // namespace rootsmith::recipes
