#include "build/reproduce.hpp"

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

}  // namespace

std::vector<Verdict> reproduce(const fs::path& manifest, const fs::path& checkout,
                               const BuildOptions& options, store::Store& store,
                               store::Downloads& downloads) {
  const auto beside = fs::absolute(manifest).parent_path();
  if (!options.folder.empty()) {
    fs::create_directories(options.folder);
    if (fs::equivalent(options.folder, beside)) {
      throw UsageError("-o " + options.folder.string() + ": that would overwrite the release",
                       "Choose another folder.");
    }
  }
  std::vector<Verdict> verdicts;
  Recorded recorded;
  const auto read = [&] {
    recorded = read_recorded(manifest, {downloads.fetcher().settings().vendor, checkout}, store);
    return recorded.graph.targets();
  };
  const auto judge = [&](const execute::Outcome& outcome) {
    require_built(recorded.manifest.value("name", manifest.string()), recorded.graph.targets(), outcome);
    verdicts.clear();
    for (const auto& rebuilt : attest::describe_outputs(recorded.graph, outcome.results, store)) {
      const auto& verdict = verdicts.emplace_back(
          judge_output(recorded.manifest["outputs"][verdicts.size()], rebuilt, beside, store));
      if (!options.folder.empty())
        export_blob(Digest::from_hex(verdict.sha256), options.folder / verdict.file, store);
    }
  };
  run_targets(read, judge, options, store, downloads);
  return verdicts;
}

}  // namespace rootsmith::build
