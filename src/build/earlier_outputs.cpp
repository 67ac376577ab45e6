#include "build/earlier_outputs.hpp"

#include "action/graph_json.hpp"
#include "action/key.hpp"
#include "base/documents.hpp"
#include "base/progress.hpp"
#include "build/export.hpp"
#include "tree/path.hpp"

namespace rootsmith::build {
namespace {

struct Earlier {
  Json manifest;
  // The files that are still there, by the output's name.
  std::multimap<std::string, std::string> files;
};

// A manifest that cannot be read vouches for nothing.
Earlier read_earlier(const std::string& name, const fs::path& folder) {
  const auto file = folder / (name + ".manifest.json");
  if (!fs::is_regular_file(file)) return {};
  try {
    Earlier earlier{parse_json(read_document(file))};
    for (const auto& output : earlier.manifest.at("outputs")) {
      const std::string path = output.at("file");
      if (path == tree::name_of(path) && fs::is_regular_file(folder / path))
        earlier.files.emplace(output.at("kind"), path);
    }
    return earlier;
  } catch (const Json::exception&) {
    return {};
  }
}

std::map<std::string, Digest> keys_of_outputs(const action::Graph& graph) {
  const auto keys = recipe_keys(graph.targets());
  std::map<std::string, Digest> by_name;
  for (const auto& output : graph.outputs) by_name[output.name] = keys.at(output.step.get());
  return by_name;
}

std::map<std::string, Digest> recorded_keys(const Json& manifest) {
  try {
    return keys_of_outputs(action::graph_from_json(manifest.at("graph")));
  } catch (const std::exception&) {
    // The manifest is of version 1, or damaged. Its outputs then count as outdated, and are set aside.
    return {};
  }
}

}  // namespace

Strings with_current_outputs(const Job& job, Strings only, const fs::path& folder, store::Store& store) {
  if (only.empty()) return only;
  auto earlier = read_earlier(job.spec.name, folder);
  std::erase_if(earlier.files, [&](const auto& file) {
    return file.first == "source" || plan::is_wanted(file.first, only);
  });
  if (earlier.files.empty()) return only;
  // Plan the requested outputs alone first, so that their errors are reported before those of the others.
  plan_job(job, only, store);

  auto recorded = recorded_keys(earlier.manifest);
  Strings kinds;
  for (const auto& file : earlier.files) kinds.push_back(file.first);
  const auto local = read_local_files(job.spec, kinds, job.network, store);
  for (const auto& [name, key] : keys_of_outputs(plan_job(job, {}, local, store).graph)) {
    if (earlier.files.contains(name) && recorded[name] == key) only.push_back(name);
  }
  return only;
}

void set_aside_other_outputs(const Json& manifest, const fs::path& folder) {
  const std::string name = manifest["name"];
  const auto earlier = read_earlier(name, folder);
  Strings all = record_names(name);
  std::set<std::string> files;
  for (const auto& output : manifest["outputs"]) files.insert(output["file"]);
  Strings others;
  for (const auto& [output, file] : earlier.files) {
    all.push_back(file);
    if (!files.contains(file)) others.push_back(file);
  }
  if (others.empty()) return;
  const auto kept =
      folder / "superseded" / (name + "-" + sha256(earlier.manifest.dump()).hex().substr(0, 12));
  fs::create_directories(kept);
  for (const auto& file : all) {
    if (fs::exists(folder / file)) fs::rename(folder / file, kept / file);
  }
  progress::note("this build no longer has " + join(others, ", ") + "; the earlier build is now in " +
                 kept.string());
}

}  // namespace rootsmith::build
