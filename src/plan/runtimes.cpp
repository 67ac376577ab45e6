#include "plan/runtimes.hpp"

#include "plan/release_finish.hpp"
#include "spec/recipe_variables.hpp"

namespace rootsmith::plan {

Strings own_runtimes(Planner& planner) {
  if (!planner.spec.has_compiler()) return {};
  return variables_of(planner.spec, planner.recipes.use("toolchain"))["OWN_RUNTIMES"];
}

StepPtr runtimes_for(Planner& planner, const std::string& what, const StepPtr& files,
                     const Toolchain& toolchain, const Strings& private_folder) {
  const auto patterns = own_runtimes(planner);
  if (patterns.empty()) return nullptr;
  const auto use = planner.recipes.use(
      "release", {{"WHAT", {what}}, {"OWN_RUNTIMES", patterns}, {"PRIVATE_FOLDER", private_folder}});
  return planner.recipes.step(use.at_step("runtimes"),
                              {.toolchain = toolchain.bare, .collected = linked_files(planner, what, files)});
}

}  // namespace rootsmith::plan
