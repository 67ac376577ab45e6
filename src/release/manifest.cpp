#include "release/manifest.hpp"

namespace rootsmith::release {
namespace {

Json describe_toolchain(const spec::Spec& spec, const tree::Tree& trial, const store::Store& store) {
  const auto working = split(store.read_text(trial.entries().at("features").content.digest), '\n');
  Json features;
  for (const auto* name : {"c", "c++", "fortran", "lto", "static", "tls", "ifunc", "openmp", "sanitizers"}) {
    features[name] = std::find(working.begin(), working.end(), name) != working.end();
  }
  return {{"host", spec.host.triple},
          {"gcc", spec.gcc->version},
          {"provider", spec.gcc->prebuilt ? "prebuilt" : "source"},
          {"runtimes", spec.gcc->shared_runtimes ? "shared" : "static"},
          {"features", features}};
}

}  // namespace

Json make_manifest(const Graph& graph, const steps::Results& results, const store::Store& store) {
  const auto& spec = graph.job->spec;
  Json manifest{{"version", manifest_version},
                {"name", spec.name},
                {"rootsmith", ROOTSMITH_VERSION},
                {"compressors",
                 {{"gzip", archives::compressor_version(archives::Compression::gzip)},
                  {"zstd", archives::compressor_version(archives::Compression::zstd)}}},
                {"lock", lock::serialize(graph.job->lock)}};
  if (const auto& target = spec.target) {
    manifest["target"] = {{"triple", target->triple},
                          {"cpu", target->cpu},
                          {"fpu", target->fpu},
                          {"glibc", target->glibc},
                          {"qemu_cpu", qemu_cpu(*target)}};
  }
  if (graph.toolchain && results.contains(graph.toolchain->trial.get())) {
    manifest["toolchain"] =
        describe_toolchain(spec, store.read_tree(results.at(graph.toolchain->trial.get())), store);
  }
  for (const auto& output : graph.outputs) {
    const auto [uncompressed, entry] = *store.read_tree(results.at(output.step.get())).entries().begin();
    manifest["outputs"].push_back({{"kind", output.kind},
                                   {"file", output.file_name},
                                   {"size", entry.content.size},
                                   {"sha256", entry.content.digest.hex()},
                                   {"uncompressed_sha256", uncompressed}});
  }
  return manifest;
}

}  // namespace rootsmith::release
