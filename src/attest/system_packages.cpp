#include "attest/system_packages.hpp"

#include <fmt/format.h>

#include "net/url.hpp"

namespace rootsmith::attest {
namespace {

// Trivy recognizes the operating system by this prefix of its SPDX ID.
constexpr auto system_id = "SPDXRef-OperatingSystem";

Json package_with_no_file(const std::string& id, const Json& found) {
  return {{"SPDXID", id},
          {"name", found.at("name")},
          {"versionInfo", found.at("version")},
          {"downloadLocation", "NOASSERTION"},
          {"filesAnalyzed", false}};
}

std::string escaped(const Json& found, const char* field) { return net::escape(found.value(field, "")); }

}  // namespace

Json spdx_relationship(const std::string& from, const char* type, const std::string& to) {
  return {{"spdxElementId", from}, {"relationshipType", type}, {"relatedSpdxElement", to}};
}

Json spdx_package_url(const std::string& url) {
  return {{"referenceCategory", "PACKAGE-MANAGER"}, {"referenceType", "purl"}, {"referenceLocator", url}};
}

SystemPackages::SystemPackages(const std::optional<std::string>& inventory)
    : inventory_(Json::parse(inventory.value_or("{}"))) {}

void SystemPackages::describe(Json& package, const Json& found) {
  const auto& system = inventory_["system"];
  const std::string format = found.at("format");
  auto url = package.contains("externalRefs")
                 ? package["externalRefs"][0]["referenceLocator"].get<std::string>()
                 : fmt::format("pkg:{}/unknown/{}@{}?arch={}", format, escaped(found, "name"),
                               escaped(found, "version"), escaped(found, "arch"));
  const auto qualify = [&](const std::string& text) {
    url += (url.find('?') == url.npos ? "?" : "&") + text;
  };
  if (!system.is_null()) {
    url = replace_all(url, "/unknown/", "/" + escaped(system, "name") + "/");
    qualify("distro=" + escaped(system, "name") + "-" + escaped(system, "version"));
  }
  // Trivy reads the source package from sourceInfo, and Grype from the qualifier `upstream`.
  if (const auto source = found.value("source", ""); !source.empty()) {
    const std::string version = found.at("source_version");
    package["sourceInfo"] = fmt::format("built package from: {} {}", source, version);
    qualify("upstream=" + net::escape(format == "rpm"
                                          ? source + "-" + version.substr(version.find(':') + 1) + ".src.rpm"
                                      : format == "deb" ? source + "@" + version
                                                        : source));
  }
  package["externalRefs"][0] = spdx_package_url(url);
  members_.push_back(package["SPDXID"]);
}

void SystemPackages::place(Json& package) {
  const auto found = inventory_["pinned"][package["name"].get<std::string>()];
  if (!found.is_null() && found.at("format") != "conda") describe(package, found);
}

void SystemPackages::add_to(Json& packages, Json& relationships, const Strings& holders) {
  const auto add = [&](const Json& package) {
    packages.push_back(package);
    for (const auto& holder : holders)
      relationships.push_back(spdx_relationship(holder, "CONTAINS", package["SPDXID"]));
  };
  for (const auto& found : inventory_["others"]) {
    auto package = package_with_no_file(fmt::format("SPDXRef-base-package-{}", members_.size() + 1), found);
    describe(package, found);
    add(package);
  }
  if (inventory_["system"].is_null()) return;
  auto system = package_with_no_file(system_id, inventory_["system"]);
  system["primaryPackagePurpose"] = "OPERATING_SYSTEM";
  add(system);
  for (const auto& member : members_)
    relationships.push_back(spdx_relationship(system_id, "CONTAINS", member));
}

}  // namespace rootsmith::attest
