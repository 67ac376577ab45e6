#include "attest/vex.hpp"

#include <fmt/chrono.h>

#include "attest/components.hpp"

namespace rootsmith::attest {

Json make_vex(const PlannedBuild& build, const Json& manifest, const action::Results& results,
              const store::Store& store) {
  auto statements = Json::array();
  for (const auto& component : components_of(build)) {
    const auto fixes = build.report("fixes " + component.section, "fixes", results, store);
    if (!fixes) continue;
    // A product has one CPE, and a scanner may know the source by any of them.
    auto products = Json::array();
    const auto url = component.package_url();
    products.push_back({{"@id", url}, {"identifiers", {{"purl", url}}}});
    for (const auto& cpe : component.cpes()) products.push_back({{"identifiers", {{"cpe23", cpe}}}});
    for (const auto& cve : split(*fixes, '\n'))
      statements.push_back({{"vulnerability", {{"name", cve}}}, {"products", products}, {"status", "fixed"}});
  }
  if (statements.empty()) return {};
  return {{"@context", "https://openvex.dev/ns/v0.2.0"},
          {"@id", "https://openvex.dev/docs/public/vex-" + sha256(pretty(manifest)).hex()},
          {"author", "rootsmith"},
          {"timestamp", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(tree::fixed_time))},
          {"version", 1},
          {"tooling", "rootsmith " ROOTSMITH_VERSION},
          {"statements", statements}};
}

}  // namespace rootsmith::attest
