#pragma once

#include "plan/pins.hpp"

namespace rootsmith::plan {

// What the words "libc", "toolchain", "host-compiler" and "collected" stand for in a step's root. Null is an
// empty tree.
struct Scope {
  StepPtr libc;
  StepPtr toolchain;
  // Set while the tools are built to run on the target.
  StepPtr host_compiler;
  StepPtr collected;
  // Checks that must pass before a script starts.
  std::vector<StepPtr> after;
};

// Turns the steps of recipes into actions.
class RecipeSteps {
 public:
  RecipeSteps(const spec::Spec& spec, Steps& steps, Pins& pins) : spec_(spec), steps_(steps), pins_(pins) {}

  // A step is planned once, in the scope that first asks for it.
  StepPtr step(const spec::Use& use, const Scope& scope = {});

  // A recipe that the spec does not name, with these settings.
  spec::Use use(const std::string& recipe, const spec::Variables& settings = {}) const;
  const spec::Recipe& recipe(const spec::Use& use) const { return spec_.recipes->at(use.recipe, use.where); }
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
  // From the lock or from a folder. Null if the section has none.
  StepPtr source(const std::string& section);
  StepPtr resolve(const spec::Reference& reference, const spec::Use& use, const Scope& scope,
                  const spec::Location& where);
  std::vector<Piece> root_of(const spec::Value& step, const spec::Use& use, const spec::Variables& variables,
                             const Scope& scope);
  Step script_step(const spec::Value& step, const spec::Use& use, const spec::Variables& variables,
                   const Scope& scope);
  Step write_step(const spec::Value& step, const spec::Variables& variables);
  void add_patches(const spec::Source& source, action::Command& command);

  const spec::Spec& spec_;
  Steps& steps_;
  Pins& pins_;
  std::map<std::string, StepPtr> planned_;
  std::set<fs::path> files_read_;
};

}  // namespace rootsmith::plan
