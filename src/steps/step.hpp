#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "base/download.hpp"
#include "base/progress.hpp"
#include "store/store.hpp"

namespace rootsmith::steps {

class JobServer;
struct Step;
using StepPtr = std::shared_ptr<const Step>;

// What a running step may use.
struct Context {
  store::Store& store;
  const Step& step;
  Digest key;
  std::map<std::string, Digest> inputs;
  // Where the step's downloads are, in their order.
  std::vector<fs::path> downloads;
  JobServer& jobs;
  progress::Task& task;

  tree::Tree input(const std::string& name) const { return store.read_tree(inputs.at(name)); }
  tree::Tree input_or_empty(const std::string& name) const {
    return inputs.contains(name) ? input(name) : tree::Tree();
  }
};

// A pure function from trees to a tree.
struct Step {
  // For people; no part of the key.
  std::string name;
  // Steps of one group, such as a set's packages, are reported as one line.
  std::string group;
  // All that the result depends on, besides inputs and downloads. Work that rootsmith does itself
  // has a revision here, which is raised whenever that work would give another tree.
  Json definition;
  std::map<std::string, StepPtr> inputs;
  // Checks that must pass before it is worth starting; no part of the key.
  std::vector<StepPtr> after;
  std::vector<Download> downloads;
  bool sandboxed = false;
  std::function<tree::Tree(Context&)> run;
  // Set instead of `run` for a tree that is already in the store.
  std::optional<Digest> constant;
};

inline StepPtr make_step(Step step) { return std::make_shared<const Step>(std::move(step)); }
StepPtr constant_step(const std::string& name, const tree::Tree& tree, store::Store& store);

using Results = std::map<const Step*, Digest>;

// The targets and all that they need, each once, inputs first. A step that is `given` needs nothing.
std::vector<const Step*> in_order(const std::vector<StepPtr>& targets, const Results& given = {});

// The digests of a step's inputs; nothing while one is not known.
std::optional<std::map<std::string, Digest>> known_inputs(const Step& step, const Results& results);

// Exactly what the key is the hash of.
Json describe_action(const Step& step, const std::map<std::string, Digest>& inputs);
Digest key_of(const Json& action);

}  // namespace rootsmith::steps
