#include "attest/manifest.hpp"

#include <fmt/format.h>

#include "action/graph_json.hpp"
#include "base/secrets.hpp"
#include "derive/derive.hpp"
#include "oci/image.hpp"
#include "spec/recipe_variables.hpp"

namespace rootsmith::attest {
namespace {

Json describe_features(const std::string& report, const spec::Compiler& compiler, const spec::Spec& spec) {
  const auto working = split(report, '\n');
  const auto variables = variables_of(spec, compiler.tool);
  Json features;
  for (const auto& name : variables.words("REPORTED_CHECKS", compiler.tool.where))
    features[name] = std::ranges::count(working, name) > 0;
  return features;
}

// Null if no output needs the toolchain, so that its trial did not run.
Json describe_toolchain(const PlannedBuild& build, const action::Results& results,
                        const store::Store& store) {
  const auto& spec = build.spec;
  Json toolchain;
  for (const auto& compiler : spec.compilers) {
    const auto report = build.report("trial " + compiler.family, "features", results, store);
    if (!report) continue;
    toolchain["host"] = spec.host.triple;
    const auto features = describe_features(*report, compiler, spec);
    toolchain.update(recipe::spellings::describe_compiler(compiler.family, compiler.version,
                                                          compiler.tool.settings, features));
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
  // Go through JSON text, so that a name that is not UTF-8 equals what a reader of the manifest will get.
  return Json::parse(pretty(listing));
}

Json embed_files(const tree::Tree& files, const tree::Contents& contents) {
  auto embedded = Json::object();
  for (const auto& [path, entry] : files.entries()) {
    if (entry.kind != tree::Kind::file) continue;
    embedded[path] = action::bytes_to_json(contents.read_text(entry.content.digest));
    if (entry.mode == 0755) embedded[path]["executable"] = true;
  }
  return embedded;
}

Json describe_dependency(const dependencies::Dependency& dependency) {
  Json json{{"type", dependency.ecosystem},
            {"name", dependency.name},
            {"version", dependency.version},
            {"lock_file", dependency.lock_file},
            {"vendored", dependency.is_vendored}};
  if (dependency.checksum) json["sha256"] = dependency.checksum->hex();
  if (!dependency.commit.empty())
    json.update({{"repository", dependency.repository}, {"commit", dependency.commit}});
  return json;
}

}  // namespace

tree::Tree embedded_files(const Json& manifest, tree::Contents& contents) {
  tree::Tree files;
  for (const auto& [path, file] : manifest.at("files").items())
    files.put(path, tree::Entry::file(contents.add_text(action::bytes_from_json(file)),
                                      file.value("executable", false) ? 0755 : 0644));
  return files;
}

Json describe_outputs(const action::Graph& graph, const action::Results& results, const store::Store& store) {
  auto outputs = Json::array();
  for (const auto& output : graph.outputs) {
    const auto files = store.read_tree(results.at(output.step.get()));
    for (const auto& [name, entry] : files.entries()) {
      const auto digest = entry.content.digest.hex();
      const bool is_tarball = name.size() == digest.size() && !output.file.empty();
      outputs.push_back({{"kind", output.name},
                         {"file", output.file.empty() ? name : output.file},
                         {"size", entry.content.size},
                         {"sha256", digest},
                         {"uncompressed_sha256", is_tarball ? name : digest}});
    }
    if (!output.detail) continue;
    auto& described = outputs.back();
    const auto detail = store.read_tree(results.at(output.detail.get()));
    if (output.kind == action::OutputKind::image) {
      described["image_digest"] = oci::image_in_layout(detail, store).at("digest");
    } else {
      described["files"] = list_files(detail);
    }
  }
  return outputs;
}

Json make_manifest(const PlannedBuild& build, const action::Results& results, const store::Store& store) {
  const auto& spec = build.spec;
  Json manifest{{"version", manifest_version},
                {"name", spec.name},
                {"rootsmith", ROOTSMITH_VERSION},
                {"compressors",
                 {{"gzip", archives::compressor_version(archives::Compression::gzip)},
                  {"zstd", archives::compressor_version(archives::Compression::zstd)}}},
                {"spec", build.document},
                {"files", embed_files(build.embedded, store)},
                {"lock", lock::serialize(build.lock)},
                {"graph", to_json(build.graph)},
                {"outputs", describe_outputs(build.graph, results, store)}};
  if (!build.build_root.is_null()) manifest["build_root"] = build.build_root;
  for (const auto& [kind, listed] : build.dependencies) {
    for (const auto& each : listed)
      manifest["dependencies"][name_of(kind)].push_back(describe_dependency(each));
  }
  if (const auto& target = spec.target) {
    manifest["target"] = {{"triple", target->triple},
                          {"cpu", target->cpu},
                          {"fpu", target->fpu},
                          {"glibc", target->glibc},
                          {"qemu_cpu", qemu_cpu(*target)}};
  }

  if (const auto derived = build.report("derived glibc", derive::report_file, results, store))
    manifest["derived_glibc"] = Json::parse(*derived);
  if (const auto toolchain = describe_toolchain(build, results, store); !toolchain.is_null())
    manifest["toolchain"] = toolchain;
  const auto sdk = std::string(recipe::spellings::sdk.layer) + " sdk";
  if (const auto offers = build.report(sdk, "survey.json", results, store)) {
    auto& described = manifest[recipe::spellings::sdk.key] = Json::parse(*offers);
    described["version"] = build.report(sdk, "version", results, store).value();
  }
  // The other records are made from the manifest's data, so checking it covers them.
  secrets::require_none_in(pretty(manifest), spec.name + ".manifest.json");
  return manifest;
}

}  // namespace rootsmith::attest
