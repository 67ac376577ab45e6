#include "release/manifest.hpp"

#include <fmt/format.h>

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

Json list_files(const tree::Tree& files) {
  auto listing = Json::object();
  for (const auto& [path, entry] : files.entries()) {
    if (entry.kind == tree::Kind::file)
      listing[path] = fmt::format("{:04o} {}", entry.mode, entry.content.digest.hex());
    if (entry.kind == tree::Kind::link) listing[path] = "link " + entry.target;
  }
  // As a reader will see it, where a name is not UTF-8.
  return Json::parse(pretty(listing));
}

}  // namespace

Json describe_outputs(const Graph& graph, const steps::Results& results, const store::Store& store) {
  auto outputs = Json::array();
  for (const auto& output : graph.outputs) {
    const auto [uncompressed, entry] = *store.read_tree(results.at(output.step.get())).entries().begin();
    auto& described = outputs.emplace_back(Json{{"kind", output.kind},
                                                {"file", output.file_name},
                                                {"size", entry.content.size},
                                                {"sha256", entry.content.digest.hex()},
                                                {"uncompressed_sha256", uncompressed}});
    if (!output.detail) continue;
    const auto detail = store.read_tree(results.at(output.detail.get()));
    if (output.kind == "image") {
      described["image_digest"] = oci::image_in_layout(detail, store).at("digest");
    } else {
      described["files"] = list_files(detail);
    }
  }
  return outputs;
}

Json make_manifest(const Graph& graph, const steps::Results& results, const store::Store& store) {
  const auto& spec = graph.job->spec;
  Json manifest{{"version", manifest_version},
                {"name", spec.name},
                {"rootsmith", ROOTSMITH_VERSION},
                {"compressors",
                 {{"gzip", archives::compressor_version(archives::Compression::gzip)},
                  {"zstd", archives::compressor_version(archives::Compression::zstd)}}},
                {"spec", graph.local.document},
                {"files", embed_files(graph.local.embedded, store)},
                {"lock", lock::serialize(graph.job->lock)}};
  if (!graph.local.build_root.is_null()) manifest["build_root"] = graph.local.build_root;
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
  manifest["outputs"] = describe_outputs(graph, results, store);
  return manifest;
}

}  // namespace rootsmith::release
