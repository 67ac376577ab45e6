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

std::vector<Package::Conflict> deb_conflicts(const packages::deb::Stanza& stanza) {
  std::vector<Package::Conflict> conflicts;
  for (const auto* field : {"Conflicts", "Breaks"}) {
    for (const auto& item : split(stanza[field], ',')) {
      const auto relation = deb_relation(trim(item));
      conflicts.push_back({relation.text(), {relation.choice(false)}});
    }
  }
  return conflicts;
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
  return {.kind = Package::Kind::deb,
          .name = std::string(stanza["Package"]),
          .platforms = split(stanza["Architecture"], ' '),
          .needs = deb_choices(stanza, {"Pre-Depends", "Depends"}),
          .wishes = deb_choices(stanza, {"Recommends", "Suggests"}),
          .conflicts = deb_conflicts(stanza),
          .provides = names_among(deb_choices(stanza, {"Provides"}))};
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
       rpm_relations(header, tags::required, tags::required_signs, tags::required_versions))
    std::ranges::move(rpm_choices(each, true), std::back_inserter(package.needs));
  for (const auto& each :
       rpm_relations(header, tags::conflicts, tags::conflict_signs, tags::conflict_versions))
    package.conflicts.push_back({each.text(), rpm_choices(each, false)});
  return package;
}

}  // namespace rootsmith::audit
