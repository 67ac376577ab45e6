#include "release/manifest.hpp"

#include <fmt/format.h>

#include "derive/derive.hpp"

namespace rootsmith::release {
namespace {

Json describe_features(const StepPtr& trial, const Strings& names, const steps::Results& results,
                       const store::Store& store) {
  const auto working = split(read_result_file(trial, "features", results, store), '\n');
  Json features;
  for (const auto& name : names) features[name] = std::ranges::count(working, name) > 0;
  return features;
}

// Null if it was not tried, as no output holds it.
Json describe_toolchain(const Graph& graph, const steps::Results& results, const store::Store& store) {
  const auto& spec = graph.job->spec;
  Json toolchain;
  for (const auto& [family, trial] : graph.toolchain->trials) {
    if (!results.contains(trial.get())) continue;
    toolchain["host"] = spec.host.triple;
    Strings names{"c", "c++", "lto", "static", "tls", "ifunc", "openmp", "sanitizers"};
    names.emplace_back(family == recipes::Family::gcc ? "fortran" : "thin-lto");
    const auto features = describe_features(trial, names, results, store);
    if (family == recipes::Family::gcc) {
      toolchain.update({{"gcc", spec.gcc->version},
                        {"provider", spec.gcc->prebuilt ? "prebuilt" : "source"},
                        {"runtimes", spec.gcc->shared_runtimes ? "shared" : "static"},
                        {"features", features}});
    } else {
      toolchain["llvm"] = {{"version", spec.llvm->version},
                           {"runtimes", spec.gcc ? "gcc" : "llvm"},
                           {"gpu_builtins", spec.llvm->gpu_builtins},
                           {"features", features}};
    }
  }
  return toolchain;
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

Json derivation_report(const Graph& graph, const steps::Results& results, const store::Store& store) {
  const auto& sysroot = graph.job->spec.sysroot;
  if (!sysroot || !sysroot->derive_glibc) return {};
  const auto files = store.read_tree(results.at(graph.sysroot.get()));
  const auto* report = files.find(derive::report_file);
  return report != nullptr ? Json::parse(store.read_text(report->content.digest)) : Json();
}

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
  if (const auto derived = derivation_report(graph, results, store); !derived.is_null())
    manifest["derived_glibc"] = derived;
  if (const auto toolchain = graph.toolchain ? describe_toolchain(graph, results, store) : Json();
      !toolchain.is_null())
    manifest["toolchain"] = toolchain;
  if (graph.image && results.contains(graph.image->llvm_offers.get()))
    manifest["llvm_sdk"] =
        Json::parse(read_result_file(graph.image->llvm_offers, "offers.json", results, store));
  manifest["outputs"] = describe_outputs(graph, results, store);
  return manifest;
}

}  // namespace rootsmith::release
