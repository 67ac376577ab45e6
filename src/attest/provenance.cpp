#include "attest/provenance.hpp"

#include "attest/components.hpp"
#include "oci/descriptor.hpp"

namespace rootsmith::attest {
namespace {

Json resource(const std::string& name, const std::string& sha256) {
  return {{"name", name}, {"digest", {{"sha256", sha256}}}};
}

}  // namespace

Json make_provenance(const PlannedBuild& build, const Json& manifest) {
  const auto& name = build.spec.name;
  auto subjects = Json::array();
  Strings kinds;
  for (const auto& output : manifest["outputs"]) {
    kinds.push_back(output["kind"]);
    subjects.push_back(resource(output["file"], output["sha256"]));
    // A registry knows the image by this digest, and not by its archive's.
    if (output.contains("image_digest"))
      subjects.push_back(resource(name, oci::parse_digest(output["image_digest"]).hex()));
  }

  auto dependencies = Json::array();
  for (const auto& component : components_of(build)) {
    dependencies.push_back(
        resource(component.section + "/" + component.package.name, component.package.download.sha256.hex()));
    dependencies.back()["uri"] = component.package_url();
    if (const auto& own = component.dependency; own && !own->checksum) dependencies.back().erase("digest");
    if (const auto& patches = component.patches)
      dependencies.push_back(resource(component.section + "/" + patches->file_name(), patches->sha256.hex()));
  }
  for (const auto& [path, entry] : build.embedded.entries()) {
    if (entry.kind == tree::Kind::file) dependencies.push_back(resource(path, entry.content.digest.hex()));
  }
  const auto& spec = manifest["spec"];
  if (spec.contains("release") && spec["release"].contains("commit")) {
    dependencies.push_back({{"name", "source"}, {"digest", {{"gitCommit", spec["release"]["commit"]}}}});
  }

  const Json definition{{"buildType", "urn:rootsmith:build:v1"},
                        {"externalParameters", {{"spec", spec}, {"outputs", kinds}}},
                        {"internalParameters", {{"compressors", manifest["compressors"]}}},
                        {"resolvedDependencies", dependencies}};
  const Json details{
      {"builder", {{"id", "urn:rootsmith"}, {"version", {{"rootsmith", ROOTSMITH_VERSION}}}}},
      {"byproducts", Json::array({resource(name + ".manifest.json", sha256(pretty(manifest)).hex())})}};
  return {{"_type", "https://in-toto.io/Statement/v1"},
          {"subject", subjects},
          {"predicateType", "https://slsa.dev/provenance/v1"},
          {"predicate", {{"buildDefinition", definition}, {"runDetails", details}}}};
}

}  // namespace rootsmith::attest
