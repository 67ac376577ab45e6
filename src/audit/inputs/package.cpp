#include "audit/inputs/package.hpp"

#include "audit/inputs/relations.hpp"
#include "packages/deb/control.hpp"
#include "packages/rpm/header.hpp"
#include "packages/rpm/tags.hpp"

namespace rootsmith::audit {
namespace {

std::vector<Package::Choice> deb_choices(const packages::deb::Stanza& stanza, const Strings& fields) {
  std::vector<Package::Choice> choices;
  for (const auto& field : fields) {
    for (const auto& item : split(stanza[field], ',')) {
      Package::Choice choice;
      for (const auto& each : split(trim(item), '|')) choice.push_back(deb_relation(trim(each)).dependency());
      if (!choice.empty()) choices.push_back(std::move(choice));
    }
  }
  return choices;
}

Strings names_among(const std::vector<Package::Choice>& choices) {
  Strings names;
  for (const auto& choice : choices) {
    for (const auto& dependency : choice) names.push_back(dependency.name);
  }
  return names;
}

std::vector<Relation> rpm_relations(const packages::rpm::Header& header, std::uint32_t names_tag,
                                    std::uint32_t signs_tag, std::uint32_t versions_tag) {
  const auto names = header.texts(names_tag), versions = header.texts(versions_tag);
  const auto signs = header.numbers(signs_tag);
  std::vector<Relation> relations;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const bool has_condition = i < std::min(signs.size(), versions.size());
    const auto has = [&](unsigned sign) { return has_condition && (signs[i] & sign) != 0; };
    relations.push_back(
        {Package::Kind::rpm, names[i], has_condition ? versions[i] : "", has(2), has(8), has(4)});
  }
  return relations;
}

}  // namespace

Package describe_deb(std::string_view control) {
  const packages::deb::Stanza stanza(control);
  Package package{.kind = Package::Kind::deb,
                  .name = std::string(stanza["Package"]),
                  .platforms = split(stanza["Architecture"], ' '),
                  .needs = deb_choices(stanza, {"Pre-Depends", "Depends"}),
                  .wishes = deb_choices(stanza, {"Recommends", "Suggests"}),
                  .provides = names_among(deb_choices(stanza, {"Provides"}))};
  for (const std::string field : {"Conflicts", "Breaks"}) {
    for (const auto& item : split(stanza[field], ',')) {
      // A package may conflict with its own other versions, which it replaces.
      if (const auto each = deb_relation(trim(item)); each.name != package.name)
        package.conditions.push_back({field + ": " + each.text(), {each.choice(package, false)}});
    }
  }
  return package;
}

Package describe_rpm(std::string_view headers) {
  namespace tags = packages::rpm::tags;
  const auto header = packages::rpm::Header::of_package(headers);
  Package package{.kind = Package::Kind::rpm,
                  .name = join(header.texts(tags::name), ""),
                  .platforms = header.texts(tags::architecture),
                  .provides = header.texts(tags::provided)};
  for (const auto tag : {tags::recommended, tags::suggested}) {
    for (const auto& name : header.texts(tag)) package.wishes.push_back({{name}});
  }
  for (const auto& each :
       rpm_relations(header, tags::required, tags::required_signs, tags::required_versions)) {
    const auto choices = rpm_choices(package, each, true);
    std::ranges::copy(choices, std::back_inserter(package.needs));
    if (each.name.starts_with('(')) package.conditions.push_back({"Requires: " + each.name, choices});
  }
  for (const auto& each :
       rpm_relations(header, tags::conflicts, tags::conflict_signs, tags::conflict_versions)) {
    if (each.name != package.name)
      package.conditions.push_back({"Conflicts: " + each.text(), rpm_choices(package, each, false)});
  }
  return package;
}

}  // namespace rootsmith::audit
