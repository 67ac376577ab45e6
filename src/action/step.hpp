#pragma once

#include <set>

#include "action/action.hpp"

namespace rootsmith::action {

// The built-in that stands for files of this machine. Its parameters are their `place` and `tree` digest.
inline constexpr auto local_builtin = "local";

// An action in a graph. Nothing here but the action is hashed.
struct Step {
  // Unique in its graph.
  std::string name;
  // Steps of one group, such as a set's packages, are reported as one line.
  std::string group;
  Action action;
  // Checks that must pass before it is worth starting.
  std::vector<StepPtr> after;
  // Speculative steps, which may turn out to have the keys of later ones. They use the idle cores while a
  // command below this step runs. They are not recorded, and their failures are ignored.
  std::vector<StepPtr> guesses;
  // The inputs that only serve to make the result, and are no part of it.
  std::set<std::string> tools;
  // The section of the lock that pins its downloads.
  std::string section;
  // A built-in whose result is large and quick to make. It is never stored: a command that mounts it makes
  // it anew, and its key stands for its result.
  bool transient = false;
  // A command that is to show that programs work on the target. It fails if one of them ran elsewhere.
  bool is_test = false;
  // "FILE:LINE" of the spec, for errors. It is not recorded.
  std::string origin;

  const Command* command() const { return std::get_if<Command>(&action.work); }
  const Builtin* builtin() const { return std::get_if<Builtin>(&action.work); }
  // The result of a step that is only local files, which need no work.
  std::optional<Digest> local_tree() const;
  // Without "SPEC: ".
  std::string short_name() const { return name.substr(name.find(": ") + 2); }
};

// The digest of each step's resulting tree.
using Results = std::map<const Step*, Digest>;
using InputDigests = std::map<std::string, Digest>;

// The targets and all that they need, each once, inputs first. A step that is `given` needs nothing.
std::vector<const Step*> in_order(const std::vector<StepPtr>& targets, const Results& given = {});

// The digests of a step's inputs, or nothing if any is not known yet.
std::optional<InputDigests> known_inputs(const Step& step, const Results& results);

}  // namespace rootsmith::action
