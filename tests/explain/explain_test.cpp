#include <catch2/catch.hpp>

#include "action/graph_json.hpp"
#include "explain/content.hpp"
#include "explain/documents.hpp"

namespace rootsmith::explain {
namespace {

Json manifest_with(const action::Command& command) {
  const auto first =
      std::make_shared<const action::Step>(action::Step{.name = "it: compile", .action = {command}});
  const auto last = std::make_shared<const action::Step>(
      action::Step{.name = "it: pack", .action = {action::Builtin{"pack"}, {{"files", first}}}});
  return {{"lock", lock::serialize({})},
          {"files", Json::object()},
          {"spec", {{"name", "it"}}},
          {"graph", to_json(action::Graph{{{.name = "sysroot", .step = last}}})}};
}

TEST_CASE("where two manifests have the same spec, lock and scripts, the step that changed is named") {
  auto after = manifest_with({.sandbox = 7, .environment = {{"CC", "gcc"}}});
  CHECK(findings_json(compare_manifest_inputs(manifest_with({}), after)) ==
        Json::parse(R"([{"kind": "step", "subject": "compile", "details": ["environment/CC", "sandbox"]}])"));
  after["spec"]["name"] = "other";
  CHECK(findings_json(compare_manifest_inputs(manifest_with({}), after)) ==
        Json::parse(R"([{"kind": "setting", "subject": "spec.name", "details": ["\"it\" -> \"other\""]}])"));
}

TEST_CASE("two listings differ by added, removed, content and mode") {
  std::string found;
  for (const auto& finding :
       compare_listings({{"a", "0644 1"}, {"b", "0644 1"}, {"c", "0644 1"}, {"same", "link a"}},
                        {{"b", "0755 1"}, {"c", "0644 2"}, {"d", "0644 1"}, {"same", "link a"}})) {
    found += finding.kind + " " + finding.subject + "; ";
  }
  CHECK(found == "removed a; metadata b; content c; added d; ");
}

TEST_CASE("two texts differ at a line, and a date in it is pointed out") {
  const auto details = join(explain_content("a\nbuilt 10:00:01\n", "a\nbuilt 10:00:02\n"), "\n");
  CHECK_THAT(details, Catch::Contains("line 2") && Catch::Contains("an embedded date"));
}

}  // namespace
}  // namespace rootsmith::explain
