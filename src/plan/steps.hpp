#pragma once

#include "action/step.hpp"
#include "plan/plan.hpp"

namespace rootsmith::plan {

using action::Step;
using action::StepPtr;

// A folder or file of one step's result, at a place in a larger tree.
struct Piece {
  StepPtr step;
  std::string at;
  std::string from;
  // False if it only serves to make the result.
  bool ships = true;
};

// Makes the pieces inputs of the step.
std::vector<action::Part> add_pieces(Step& step, const std::vector<Piece>& pieces);

// Inputs that are null are left out.
Step builtin_step(const std::string& what, const std::string& builtin, Json parameters,
                  std::map<std::string, StepPtr> inputs = {});
Step compose_step(const std::string& what, const std::vector<Piece>& pieces);

// The steps of one spec. Each is made once, however often it is asked for.
class Steps {
 public:
  Steps(std::string spec_name, const LocalTrees& local)
      : prefix_(std::move(spec_name) + ": "), local_(local) {}

  // Puts the spec's name before the step's name and group. Errors in it will point to `where`.
  StepPtr add(Step step, const spec::Location& where = {});
  // Like `add`, but if a different step has the name already, this one gets a number after it.
  StepPtr add_numbered(Step step);
  StepPtr compose(const std::string& what, const std::vector<Piece>& pieces) {
    return add(compose_step(what, pieces));
  }
  StepPtr nothing() { return compose("nothing", {}); }
  // One folder of the local files.
  StepPtr local(const std::string& what, const std::string& place);

 private:
  std::string prefix_;
  const LocalTrees& local_;
  std::map<std::string, StepPtr> made_;
};

}  // namespace rootsmith::plan
