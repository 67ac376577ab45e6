#include "attest/sbom.hpp"

#include <fmt/chrono.h>

#include "attest/components.hpp"
#include "attest/spdx_licences.hpp"
#include "attest/system_packages.hpp"

namespace rootsmith::attest {
namespace {

std::string spdx_output_id(const std::string& kind) { return "SPDXRef-output-" + kind; }

Json spdx_package(const std::string& id, const std::string& name, const std::string& file,
                  const std::string& sha256) {
  return {{"SPDXID", id},
          {"name", name},
          {"packageFileName", file},
          // A lock names mirrors, and no addresses.
          {"downloadLocation", "NOASSERTION"},
          {"filesAnalyzed", false},
          {"checksums", Json::array({{{"algorithm", "SHA256"}, {"checksumValue", sha256}}})}};
}

Strings declared_licences(const Component& component, const Json& declared) {
  const auto& package = component.package;
  if (!package.license.empty()) return {package.license};
  if (const auto& own = component.dependency)
    return recipe::word_or_none(declared.at(component.section).value(own->fact(), ""));
  if (declared.contains(component.section)) return declared[component.section].value(package.name, Strings());
  return recipe::word_or_none(component.origin.licence);
}

}  // namespace

Json make_sbom(const PlannedBuild& build, const Json& manifest, const action::Results& results,
               const store::Store& store) {
  auto declared = Json::object();
  for (const auto& section : build.lock.sections) {
    if (const auto text = build.report("licences " + section.first, "licences.json", results, store))
      declared[section.first] = Json::parse(*text);
  }
  declared["dependencies"] = Json::object();
  for (const auto& [kind, listed] : build.dependencies) {
    const auto report = "dependencies of " + std::string(name_of(kind));
    if (const auto text = build.report(report, "declared.json", results, store))
      declared["dependencies"].update(Json::parse(*text));
  }

  auto packages = Json::array();
  auto relationships = Json::array();
  auto held = Json::object();
  // One kind of output, such as the artifacts, may have several files.
  std::map<std::string, Strings> ids;
  for (const auto& output : manifest["outputs"]) {
    const std::string kind = output["kind"];
    if (const auto text = build.report("held by " + kind, "held.json", results, store))
      held[kind] = Json::parse(*text);
    const auto id =
        spdx_output_id(kind) + (ids[kind].empty() ? "" : fmt::format("-{}", ids[kind].size() + 1));
    ids[kind].push_back(id);
    packages.push_back(spdx_package(id, output["file"], output["file"], output["sha256"]));
    packages.back()["primaryPackagePurpose"] = output["kind"] == "image" ? "CONTAINER" : "ARCHIVE";
    relationships.push_back(spdx_relationship("SPDXRef-DOCUMENT", "DESCRIBES", id));
  }

  SystemPackages system(build.report("inventory", "inventory.json", results, store));
  SpdxLicences licences;
  std::size_t count = 0;
  for (const auto& component : components_of(build, held)) {
    const auto& pin = component.package;
    const auto id = fmt::format("SPDXRef-{}-{}", component.section, ++count);
    auto package = spdx_package(id, pin.name, pin.download.file_name(), pin.download.sha256.hex());
    if (const auto& own = component.dependency) {
      package.erase("packageFileName");
      if (!own->checksum) package.erase("checksums");
      package["sourceInfo"] = "named by " + own->lock_file;
    }
    if (!pin.version.empty()) package["versionInfo"] = pin.version;
    package["licenseDeclared"] = licences.expression(declared_licences(component, declared));
    package["externalRefs"].push_back(spdx_package_url(component.package_url()));
    if (component.section == "rootfs") system.place(package);
    for (const auto& cpe : component.cpes()) {
      package["externalRefs"].push_back(
          {{"referenceCategory", "SECURITY"}, {"referenceType", "cpe23Type"}, {"referenceLocator", cpe}});
    }
    if (const auto& patches = component.patches) {
      package["sourceInfo"] = fmt::format("with the patches of {}, whose SHA-256 is {}", patches->file_name(),
                                          patches->sha256.hex());
    }
    packages.push_back(package);
    for (const auto& kind : component.contained_in) {
      for (const auto& output : ids[kind]) relationships.push_back(spdx_relationship(output, "CONTAINS", id));
    }
    for (const auto& kind : component.needed_for) {
      for (const auto& output : ids[kind])
        relationships.push_back(spdx_relationship(id, "BUILD_DEPENDENCY_OF", output));
    }
  }

  Strings holders;
  for (const auto& output : manifest["outputs"]) {
    if (output["kind"] == "rootfs" || output["kind"] == "image")
      holders.push_back(spdx_output_id(output["kind"]));
  }
  system.add_to(packages, relationships, holders);

  const auto& name = build.spec.name;
  Json sbom{{"spdxVersion", "SPDX-2.3"},
            {"dataLicense", "CC0-1.0"},
            {"SPDXID", "SPDXRef-DOCUMENT"},
            {"name", name},
            {"documentNamespace",
             fmt::format("https://spdx.org/spdxdocs/{}-{}", name, sha256(pretty(manifest)).hex())},
            {"creationInfo",
             {{"created", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(tree::fixed_time))},
              {"creators", Json::array({"Tool: rootsmith-" ROOTSMITH_VERSION})}}},
            {"packages", packages},
            {"relationships", relationships}};
  for (const auto& [id, text] : licences.references()) {
    sbom["hasExtractedLicensingInfos"].push_back(
        {{"licenseId", id}, {"name", text}, {"extractedText", "The package says: " + text}});
  }
  return sbom;
}

}  // namespace rootsmith::attest
