#include "build/reproduce.hpp"

#include "action/key.hpp"
#include "attest/manifest.hpp"
#include "build/export.hpp"
#include "build/recorded.hpp"
#include "explain/compare.hpp"

namespace rootsmith::build {
namespace {

Verdict judge_output(const Json& recorded, const Json& rebuilt, const fs::path& beside,
                     const store::Store& store) {
  Verdict verdict{.file = recorded["file"], .sha256 = rebuilt["sha256"]};
  if (recorded["uncompressed_sha256"] == rebuilt["uncompressed_sha256"]) {
    if (recorded["sha256"] != rebuilt["sha256"]) verdict.result = Verdict::Result::compression_only;
    return verdict;
  }
  verdict.result = Verdict::Result::different;
  const auto original = beside / verdict.file;
  if (fs::exists(original) && recorded["sha256"] == sha256_file(original).hex()) {
    verdict.findings =
        explain::compare(original, store.blob_path(Digest::from_hex(verdict.sha256)), store.scratch());
  } else if (recorded.contains("files")) {
    verdict.findings = explain::compare_listings(recorded["files"], rebuilt["files"]);
  } else {
    progress::note("to see what differs, put the released " + verdict.file + " beside the manifest");
  }
  return verdict;
}

void keep_asked_outputs(const fs::path& manifest, const Strings& only, action::Graph& graph) {
  Strings names;
  for (const auto& output : graph.outputs) names.push_back(output.name);
  for (const auto& kind : only) {
    if (std::ranges::any_of(names, [&](const auto& name) { return plan::is_wanted(name, {kind}); })) continue;
    throw UsageError("--only " + kind + ": " + manifest.string() + " has no such output",
                     "It has " + join(names, ", ") + ".");
  }
  std::erase_if(graph.outputs, [&](const auto& output) { return !plan::is_wanted(output.name, only); });
}

// A built-in always gives the same result for the same inputs. So an output counts as rebuilt if its commands
// ran, and built-ins matter only if it has no command.
bool was_rebuilt(const action::Output& output, const execute::Outcome& outcome) {
  auto steps = own_steps(output);
  std::erase_if(steps, [](const auto* step) { return step->command() == nullptr; });
  if (steps.empty()) steps = {output.step.get()};
  return std::ranges::all_of(steps, [&](const auto* step) { return outcome.ran.contains(step); });
}

void judge_files(const action::Output& output, const Recorded& recorded, const execute::Outcome& outcome,
                 const fs::path& beside, const store::Store& store, std::vector<Verdict>& verdicts) {
  const auto rebuilt = attest::describe_outputs({{output}}, outcome.results, store);
  for (const auto& listed : recorded.manifest["outputs"]) {
    if (listed["kind"] != output.name) continue;
    const auto same = std::ranges::find_if(
        rebuilt, [&](const Json& each) { return !output.file.empty() || each["file"] == listed["file"]; });
    auto& verdict =
        verdicts.emplace_back(same != rebuilt.end() ? judge_output(listed, *same, beside, store)
                                                    : Verdict{listed["file"], Verdict::Result::different});
    if (verdict.result != Verdict::Result::different && !was_rebuilt(output, outcome))
      verdict.result = Verdict::Result::cached;
  }
}

}  // namespace

Reproduction reproduce(const fs::path& manifest, const fs::path& checkout, BuildOptions options,
                       store::Store& store, store::Downloads& downloads) {
  const auto beside = fs::absolute(manifest).parent_path();
  if (!options.folder.empty()) {
    fs::create_directories(options.folder);
    if (fs::equivalent(options.folder, beside)) {
      throw UsageError("-o " + options.folder.string() + ": that would overwrite the release",
                       "Choose another folder.");
    }
  }
  options.uses_remote_cache = options.only.empty();
  Reproduction done;
  Recorded recorded;
  const auto read = [&] {
    recorded = read_recorded(manifest, {downloads.fetcher().settings().vendor, checkout}, store);
    keep_asked_outputs(manifest, options.only, recorded.graph);
    options.run.afresh_steps.clear();
    for (const auto& output : recorded.graph.outputs) {
      if (!options.only.empty()) options.run.afresh_steps.merge(own_steps(output));
    }
    // Report a missing secret before anything is built.
    for (const auto* step : in_order(recorded.graph.targets())) {
      if (step->command() != nullptr) action::with_secrets(*step->command());
    }
    return recorded.graph.targets();
  };
  const auto judge = [&](const execute::Outcome& outcome) {
    require_built(recorded.manifest.value("name", manifest.string()), recorded.graph.targets(), outcome);
    done = {};
    for (const auto* step : in_order(recorded.graph.targets())) {
      if (step->command() != nullptr)
        (outcome.ran.contains(step) ? done.ran : done.cached).push_back(step->short_name());
    }
    for (const auto& output : recorded.graph.outputs)
      judge_files(output, recorded, outcome, beside, store, done.verdicts);
    for (const auto& verdict : done.verdicts) {
      if (!options.folder.empty() && !verdict.sha256.empty())
        export_blob(Digest::from_hex(verdict.sha256), options.folder / verdict.file, store);
    }
  };
  run_targets(read, judge, options, store, downloads);
  return done;
}

}  // namespace rootsmith::build
