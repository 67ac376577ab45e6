#include "audit/inputs/package.hpp"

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

// As in "libc6:any (>= 2.17)".
Package::Dependency deb_dependency(std::string_view text) {
  Package::Dependency dependency{std::string(text.substr(0, text.find_first_of(" \t\n(:")))};
  const auto open = text.find('(');
  const auto condition = open == text.npos ? "" : trim(text.substr(open + 1));
  if (const auto sign = condition.find_first_not_of("<=> "); sign != text.npos && condition[0] != '<')
    dependency.floor = upstream_version(condition.substr(sign));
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
  constexpr std::uint64_t less = 2;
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
    const bool has_floor = i < std::min(signs.size(), versions.size()) && (signs[i] & less) == 0;
    package.needs.push_back({{names[i], has_floor ? upstream_version(versions[i]) : ""}});
  }
  return package;
}

}  // namespace rootsmith::audit
