#include "plan/release_test.hpp"

#include "plan/release_finish.hpp"

namespace rootsmith::plan {
namespace {

// The toolchain without the libraries and shared runtimes that customers lack, so that the test fails unless
// the release brings them.
StepPtr customers_toolchain(Planner& planner, const Toolchain& toolchain) {
  const auto& triple = planner.spec.target->triple;
  const auto bare = planner.steps.add(builtin_step("toolchain without runtimes", "select",
                                                   {{"exclude", Strings{triple + "/runtime/*"}}},
                                                   {{"files", toolchain.bare}}));
  Strings patterns{triple + "/runtime/libgcc_s.so*"};
  for (const auto& name : customers_libraries(planner.spec)) patterns.push_back(triple + "/**/" + name + "*");
  const auto provided = planner.steps.add(builtin_step(
      "libraries that customers have", "select", {{"include", patterns}}, {{"files", toolchain.sysroot}}));
  return planner.steps.compose("toolchain with the customers' system", {{bare}, {provided}});
}

StepPtr own_test(Planner& planner, const ReleaseGround& ground, const StepPtr& files,
                 const std::vector<StepPtr>& after) {
  const auto& release = *planner.spec.release;
  const auto place = "moved/" + release_name(planner);
  auto environment = release_environment(planner);
  environment.emplace("ROOTSMITH_SOURCE", "/source");
  Strings folders;
  for (const auto& folder : release.library_path) folders.push_back("/" + place + "/" + folder);
  if (!folders.empty()) environment.emplace("LD_LIBRARY_PATH", join(folders, ":"));
  auto step = step_in_image(planner, "release test", customers_image(planner, ground),
                            {.mounts = {{place, "release"}, {"source", "source"}, {"var/tmp"}, {"result"}},
                             .workdir = "/" + place,
                             .arguments = {"/bin/sh", "-ec", release.test},
                             .environment = environment,
                             .result = "result"});
  step.action.inputs.insert(
      {{"release", files}, {"source", planner.steps.local("source", release.source.place)}});
  step.after = after;
  step.is_test = true;
  return planner.steps.add(step, planner.spec.release->where);
}

}  // namespace

Image customers_image(Planner& planner, const ReleaseGround& ground) {
  auto image = ground.image;
  if (ground.toolchain && planner.spec.has_compiler()) {
    image.root = planner.steps.compose(
        "system to test the release on",
        {{ground.rootfs}, {customers_toolchain(planner, *ground.toolchain), toolchain_place(planner.spec)}});
  }
  return image;
}

StepPtr plan_release_test(Planner& planner, const ReleaseGround& ground, const StepPtr& files,
                          const std::vector<StepPtr>& after) {
  const auto& spec = planner.spec;
  if (!spec.release->test.empty()) return own_test(planner, ground, files, after);
  if (!spec.has_compiler() || spec.is_native()) return nullptr;
  const auto use = planner.recipes.use(
      "release", {{"PROVIDED", customers_libraries(spec)}, {"LIBRARY_PATH", spec.release->library_path}});
  return planner.recipes.step(use.at_step("load"),
                              {.toolchain = customers_toolchain(planner, *ground.toolchain),
                               .collected = linked_files(planner, "the tested release", files),
                               .after = after});
}

}  // namespace rootsmith::plan
