#pragma once

#include "plan/pins.hpp"

namespace rootsmith::plan {

// What the words "libc", "toolchain" and their like stand for in a step's root. Null is an empty tree.
struct Scope {
  StepPtr libc;
  StepPtr libc_headers;
  StepPtr toolchain;
  // Set while the tools are built to run on the target.
  StepPtr host_compiler;
  StepPtr collected;
  // Checks that must pass before a script starts.
  std::vector<StepPtr> after;
  // Sets Step::is_test on the step that is asked for, and not on those in its root.
  bool is_test = false;
};

// Turns the steps of recipes into actions.
class RecipeSteps {
 public:
  RecipeSteps(const spec::Spec& spec, Steps& steps, Pins& pins) : spec_(spec), steps_(steps), pins_(pins) {}

  // Two scopes share a step if they agree on all that it takes from them.
  StepPtr step(const recipe::Use& use, const Scope& scope = {}) { return planned(use, scope).step; }
  // Plans a tool's step, and remembers its `toolchain`: the tools before it. A recipe that names the tool
  // later then gets the same step.
  StepPtr tool(const recipe::Use& use, const Scope& scope);

  // A recipe that the spec does not name, with these settings.
  recipe::Use use(const std::string& recipe, const recipe::Variables& settings = {}) const;
  const recipe::Recipe& recipe(const recipe::Use& use) const {
    return spec_.recipes->at(use.recipe, use.where);
  }
  // The text of a recipe's file.
  std::string read(const fs::path& file);
  // Each that was read.
  const std::set<fs::path>& files_read() const { return files_read_; }

  // The source with Debian's patches applied, as `source`, and the CVEs that they fix, as `fixes`.
  StepPtr patched(const std::string& section);

  // Lets the step's command start programs of that architecture.
  void emulate(Step& step, const target::Architecture& architecture, const std::string& cpu);
  // Lets it start target programs as TRIPLE-run does, if the toolchain at `place` in its root has a launcher.
  void launch_from(Step& step, const std::string& place) const;

 private:
  using Word = StepPtr Scope::*;
  // A step while it is planned, and after.
  struct Planned {
    recipe::Use use;
    Scope scope;
    // The parts of the scope that it takes, itself or through its inputs.
    std::vector<Word> taken;
    StepPtr step;
  };

  const Planned& planned(const recipe::Use& use, Scope scope);
  // From the lock or from a folder. Null if the section has none.
  StepPtr source(const std::string& section);
  StepPtr resolve(const recipe::Reference& reference, Planned& user, const spec::Location& where);
  std::vector<Piece> root_of(const spec::Value& step, const recipe::Variables& variables, Planned& user);
  Step script_step(const spec::Value& step, const recipe::Variables& variables, Planned& user);
  Step write_step(const spec::Value& step, const recipe::Variables& variables);
  void add_patches(const spec::Source& source, action::Command& command);

  const spec::Spec& spec_;
  Steps& steps_;
  Pins& pins_;
  // By RECIPE.STEP.
  std::multimap<std::string, Planned> planned_;
  // By recipe: the tools before it.
  std::map<std::string, StepPtr> tools_before_;
  std::set<fs::path> files_read_;
};

}  // namespace rootsmith::plan
