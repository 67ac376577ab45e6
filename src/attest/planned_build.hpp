#pragma once

#include "action/graph.hpp"
#include "dependencies/needs.hpp"
#include "lock/lock.hpp"
#include "spec/spec.hpp"
#include "store/store.hpp"

namespace rootsmith::attest {

// A spec, with everything that the manifest, SBOM and provenance say about its build.
struct PlannedBuild {
  spec::Spec spec;
  lock::Lock lock;
  action::Graph graph;
  // The spec and its build root, as spec::Standalone has them.
  Json document;
  Json build_root;
  // The small local files and recipe files that went into the build. The manifest embeds them.
  tree::Tree embedded;
  // By the kind of output: what its project's own lock files name.
  std::map<action::OutputKind, std::vector<dependencies::Dependency>> dependencies;

  // A file of one of the graph's reports. Nothing if there is no such report or file.
  std::optional<std::string> report(const std::string& name, const std::string& path,
                                    const action::Results& results, const store::Store& store) const {
    if (!graph.reports.contains(name)) return std::nullopt;
    const auto files = store.read_tree(results.at(graph.reports.at(name).get()));
    const auto* file = files.find(path);
    return file != nullptr ? std::optional(store.read_text(file->content.digest)) : std::nullopt;
  }
};

}  // namespace rootsmith::attest
