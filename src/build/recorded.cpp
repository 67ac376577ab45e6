#include "build/recorded.hpp"

#include <fmt/format.h>

#include "action/graph_json.hpp"
#include "archive/unpack.hpp"
#include "attest/manifest.hpp"
#include "base/documents.hpp"
#include "build/first_manifests.hpp"
#include "build/user_source.hpp"
#include "builtins/builtin.hpp"
#include "net/vendor.hpp"
#include "tree/path.hpp"

namespace rootsmith::build {
namespace {

Json read_manifest(const fs::path& file) {
  if (!fs::is_regular_file(file)) throw UsageError(file.string() + ": there is no such file");
  const auto text = read_document(file);
  auto manifest = with_context(file.string(), [&] { return parse_json(text); });
  if (manifest.at("version") != 1 && manifest["version"] != attest::manifest_version) {
    throw UsageError(fmt::format("{}: the manifest has version {}, and this rootsmith reads up to version {}",
                                 file.string(), manifest["version"].dump(), attest::manifest_version),
                     "Upgrade rootsmith.");
  }
  if (std::ranges::all_of(manifest.at("outputs"),
                          [](const Json& output) { return output.at("kind") == "source"; })) {
    throw UsageError(file.string() + ": the manifest lists no output, so there is nothing to reproduce",
                     "Give the NAME.manifest.json that 'rootsmith build' wrote.");
  }
  for (const auto& output : manifest.at("outputs")) {
    if (const std::string name = output.at("file"); name != tree::name_of(name)) {
      throw UsageError(file.string() + ": the output '" + name + "' is not a plain file name");
    }
    for (const auto* key : {"sha256", "uncompressed_sha256"})
      Digest::from_hex(output.at(key).get<std::string>());
  }
  return manifest;
}

tree::Tree packed_files(const Json& manifest, const fs::path& file, const SourcePlaces& places,
                        store::Store& store) {
  for (const auto& output : manifest["outputs"]) {
    if (output["kind"] != "source") continue;
    const std::string name = output["file"];
    std::vector<fs::path> candidates{file.parent_path() / name};
    if (!places.vendor.empty()) {
      const auto digest = Digest::from_hex(output["uncompressed_sha256"].get<std::string>());
      candidates.insert(candidates.begin(), net::vendored_by_digest(places.vendor, digest));
    }
    for (const auto& candidate : candidates) {
      if (!fs::exists(candidate)) continue;
      archives::Reader reader(candidate);
      return archives::unpack(reader, store);
    }
    if (!places.checkout.empty()) break;
    throw Error(fmt::format("{}: the build read local folders, and {} is not beside the manifest",
                            file.string(), name),
                "Put it there, or pass a --vendor folder that has it, or --source DIR with a checkout.");
  }
  return {};
}

void take_source_from(const fs::path& checkout, const fs::path& file, Recorded& recorded,
                      store::Store& store) {
  const auto& document = recorded.manifest.at("spec");
  if (!document.contains("release") && !document.contains("wheels"))
    throw UsageError("--source: " + file.string() + " records no release build");
  if (!fs::is_directory(checkout))
    throw UsageError("--source " + checkout.string() + ": there is no such folder");
  for (const auto& [key, place] : {std::pair("release", "source"), std::pair("wheels", "wheels")}) {
    if (!document.contains(key)) continue;
    const auto& section = document[key];
    const spec::Checkout source{.folder = checkout,
                                .commit = section.value("commit", ""),
                                .include = section.value("include", Strings()),
                                .exclude = section.value("exclude", Strings()),
                                .where = {file, 1}};
    recorded.local.packed.erase(place);
    recorded.local.packed.overlay(compare_versions(recorded.manifest.at("rootsmith"), "0.2") < 0
                                      ? source_of_first_releases(recorded.manifest, source, store)
                                      : read_user_source(source, store).files,
                                  place);
  }
}

// Returns the manifest's actions, changed to use the local files and the compressors that this run has.
action::Graph replayed(Json graph, const Recorded& recorded) {
  for (auto& action : graph.at("actions")) {
    action.erase("after");
    if (!action.contains("builtin")) continue;
    auto& builtin = action["builtin"];
    auto& parameters = builtin.at("parameters");
    if (builtin.at("name") == action::local_builtin) {
      parameters["tree"] = sha256(recorded.local.at(parameters.at("place")).serialize()).hex();
    } else {
      builtin["implementation"] =
          builtins::with_own_implementation({builtin["name"], builtin.at("revision"), parameters})
              .implementation;
    }
  }
  const auto whole = action::graph_from_json(graph);
  action::Graph listed;
  for (const auto& output : recorded.manifest["outputs"]) {
    const std::string name = output["kind"];
    const auto found = std::ranges::find(whole.outputs, name, &action::Output::name);
    if (found == whole.outputs.end()) throw Error("the manifest lists a " + name + " that it does not build");
    if (std::ranges::count(listed.outputs, name, &action::Output::name) == 0)
      listed.outputs.emplace_back(*found).checks.clear();
  }
  return listed;
}

}  // namespace

Recorded read_recorded(const fs::path& file, const SourcePlaces& places, store::Store& store) {
  try {
    Recorded recorded{read_manifest(file)};
    const auto& manifest = recorded.manifest;
    recorded.lock = lock::parse(manifest.at("lock").get<std::string>(), file);
    recorded.local = {attest::embedded_files(manifest, store), packed_files(manifest, file, places, store)};
    if (!places.checkout.empty()) take_source_from(places.checkout, file, recorded, store);
    recorded.graph = with_context(file.string(), [&] {
      return replayed(manifest["version"] == 1 ? graph_of_version_1(recorded, store) : manifest.at("graph"),
                      recorded);
    });
    store_local_trees(recorded.graph.targets(), recorded.local, store);
    return recorded;
  } catch (const Json::exception& error) {
    throw UsageError(
        fmt::format("{}: this is not a whole rootsmith manifest: {}", file.string(), error.what()),
        "Give the NAME.manifest.json that 'rootsmith build' wrote.");
  }
}

}  // namespace rootsmith::build
