#include "release/reproduce.hpp"

#include "explain/compare.hpp"
#include "release/export.hpp"
#include "release/manifest.hpp"
#include "release/recorded_job.hpp"

namespace rootsmith::release {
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
  if (fs::exists(original) && sha256_file(original).hex() == recorded["sha256"]) {
    verdict.findings =
        explain::compare(original, store.blob_path(Digest::from_hex(verdict.sha256)), store.scratch());
  } else if (recorded.contains("files")) {
    verdict.findings = explain::compare_listings(recorded["files"], rebuilt["files"]);
  } else {
    progress::note("to see what differs, put the released " + verdict.file + " beside the manifest");
  }
  return verdict;
}

const Json& output_of_kind(const Json& outputs, const Json& kind) {
  for (const auto& output : outputs) {
    if (output["kind"] == kind) return output;
  }
  throw Error("the manifest lists a " + kind.get<std::string>() + " that its spec does not build");
}

}  // namespace

std::vector<Verdict> reproduce(const fs::path& manifest, const fs::path& checkout,
                               const BuildOptions& options, store::Store& store,
                               store::Downloads& downloads) {
  const RecordedJob recorded(manifest, {downloads.fetcher().settings().vendor, checkout}, store);
  const auto beside = fs::absolute(manifest).parent_path();
  if (!options.folder.empty()) {
    fs::create_directories(options.folder);
    if (fs::equivalent(options.folder, beside)) {
      throw UsageError("-o " + options.folder.string() + ": that would overwrite the release",
                       "Choose another folder.");
    }
  }
  std::vector<Verdict> verdicts;
  const auto judge = [&](const std::vector<Graph>& graphs, const steps::Outcome& outcome) {
    require_built(graphs[0], outcome);
    const auto rebuilt = describe_outputs(graphs[0], outcome.results, store);
    verdicts.clear();
    for (const auto& output : recorded.manifest()["outputs"]) {
      const auto& verdict =
          verdicts.emplace_back(judge_output(output, output_of_kind(rebuilt, output["kind"]), beside, store));
      if (!options.folder.empty())
        export_blob(Digest::from_hex(verdict.sha256), options.folder / verdict.file, store);
    }
  };
  run_graphs([&] { return std::vector{recorded.graph(store)}; }, judge, options, store, downloads);
  return verdicts;
}

}  // namespace rootsmith::release
