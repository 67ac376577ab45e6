#pragma once

#include "action/graph.hpp"
#include "dependencies/needs.hpp"
#include "lock/lock.hpp"
#include "spec/spec.hpp"
#include "tree/tree.hpp"

// Spec, lock and recipes in; graph out. Planning opens no store and runs nothing.
namespace rootsmith::plan {

struct Plan {
  action::Graph graph;
  // The recipes' scripts, templates and patches that went into it.
  std::set<fs::path> files_read;
};

// The files of this machine that a spec names, laid out as spec::Standalone says.
struct LocalTrees {
  // Small files: they go into the manifest.
  tree::Tree embedded;
  // Folders and large files: they go into a tarball beside it.
  tree::Tree packed;
  // Of the release's source. Each is empty where there is none.
  std::string version;
  std::string commit;
  std::string wheels_version;
  // By the place of a project's source: what its lock files name, for each of Additions::dependencies.
  std::map<std::string, std::vector<dependencies::Needs>> needs;

  tree::Tree all() const;
  // What a step of local files holds. With no place, it is `packed`.
  tree::Tree at(const std::string& place) const { return place.empty() ? packed : all().subtree(place); }
};

// Where the local files have one of Needs::checkouts of the project at `place`.
inline std::string place_of_checkout(const std::string& place, const std::string& checkout) {
  return place + "-dependencies/" + checkout;
}

// Whether `only`, a list of outputs or their kinds, asks for this one. An empty list asks for all.
bool is_wanted(const std::string& output, const Strings& only);

// The graph has no output if the spec has none of those in `only`.
Plan plan_build(const spec::Spec& spec, const lock::Lock& lock, const LocalTrees& local, const Strings& only);

// The sysroot without the spec's libraries, then each library that has `allow_files`.
std::vector<action::StepPtr> plan_audit_inputs(const spec::Spec& spec, const lock::Lock& lock,
                                               const LocalTrees& local);

// The toolchain's top folder as a tree, with its checks. The spec must have a toolchain.
action::Output plan_installation(const spec::Spec& spec, const lock::Lock& lock, const LocalTrees& local);

// A command in the spec's image, with no arguments yet. It waits for the toolchain's checks.
action::Step plan_shell(const spec::Spec& spec, const lock::Lock& lock, const LocalTrees& local);

}  // namespace rootsmith::plan
