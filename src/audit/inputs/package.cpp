#include "audit/inputs/package.hpp"

#include <fmt/format.h>

#include "packages/deb/control.hpp"
#include "packages/rpm/header.hpp"
#include "packages/rpm/tags.hpp"

namespace rootsmith::audit {
namespace {

// "1:1.2.11.dfsg-2" gives "1.2.11".
std::string upstream_version(std::string_view version) {
  version.remove_prefix(version.find(':') + 1);
  return join(split(version.substr(0, version.find_first_not_of("0123456789.")), '.'), ".");
}

// `takes_equal` says whether a package of exactly that version, with any revision, is within the bound.
Package::Ceiling ceiling_at(std::string_view version, bool takes_equal) {
  const auto colon = version.find(':');
  const auto rest = version.substr(colon + 1);
  const auto suffix = rest.substr(std::min(rest.size(), rest.find_first_not_of("0123456789.")));
  // A '~' sorts before the release, and any other suffix after it.
  return {colon == version.npos ? "0" : std::string(version.substr(0, colon)), upstream_version(version),
          suffix.empty() ? takes_equal : suffix[0] != '~'};
}

// As in "libc6:any (>= 2.17)".
Package::Dependency deb_dependency(std::string_view text) {
  Package::Dependency dependency{std::string(text.substr(0, text.find_first_of(" \t\n(:")))};
  const auto open = text.find('(');
  const auto condition = open == text.npos ? "" : trim(text.substr(open + 1));
  const auto start = condition.find_first_not_of("<=> ");
  if (start == text.npos) return dependency;
  const auto version = trim(condition.substr(start, condition.find(')') - start));
  dependency.said = fmt::format("{} ({} {})", dependency.name, trim(condition.substr(0, start)), version);
  if (condition[0] != '<') dependency.floor = upstream_version(version);
  // For dpkg, 2.36-9 is above 2.36, and a distribution's packages all have such a revision.
  if (condition[0] != '>') dependency.ceiling = ceiling_at(version, false);
  return dependency;
}

Package::Dependency rpm_dependency(const std::string& name, std::uint64_t signs, const std::string& version) {
  const bool less = (signs & 2) != 0, greater = (signs & 4) != 0, equal = (signs & 8) != 0;
  Package::Dependency dependency{name};
  if (version.empty()) return dependency;
  dependency.said = fmt::format("{} {}{} {}", name,
                                less      ? "<"
                                : greater ? ">"
                                          : "",
                                equal ? "=" : "", version);
  if (!less) dependency.floor = upstream_version(version);
  if (!greater && (less || equal)) dependency.ceiling = ceiling_at(version, equal);
  return dependency;
}

std::vector<Package::Choice> deb_choices(const packages::deb::Stanza& stanza, const Strings& fields) {
  std::vector<Package::Choice> choices;
  for (const auto& field : fields) {
    for (const auto& item : split(stanza[field], ',')) {
      Package::Choice choice;
      for (const auto& each : split(trim(item), '|')) choice.push_back(deb_dependency(trim(each)));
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

}  // namespace

Package describe_deb(std::string_view control) {
  const packages::deb::Stanza stanza(control);
  return {.kind = Package::Kind::deb,
          .name = std::string(stanza["Package"]),
          .platforms = split(stanza["Architecture"], ' '),
          .needs = deb_choices(stanza, {"Pre-Depends", "Depends"}),
          .wishes = deb_choices(stanza, {"Recommends", "Suggests"}),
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
  const auto names = header.texts(tags::required), versions = header.texts(tags::required_versions);
  const auto signs = header.numbers(tags::required_signs);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const bool has_condition = i < std::min(signs.size(), versions.size());
    package.needs.push_back(
        {has_condition ? rpm_dependency(names[i], signs[i], versions[i]) : Package::Dependency{names[i]}});
  }
  return package;
}

}  // namespace rootsmith::audit
