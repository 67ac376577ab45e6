#include "recipes/user_build.hpp"

#include "recipes/checks.hpp"
#include "recipes/live_system.hpp"
#include "recipes/user_source.hpp"
#include "steps/logged_run.hpp"
#include "tree/folder.hpp"
#include "tree/path.hpp"

namespace rootsmith::recipes {
namespace {

tree::Tree collect_results(const spec::Release& release, const fs::path& folder, tree::Contents& contents) {
  const tree::Patterns wanted(release.collect);
  auto results = read_some(
      folder, contents, [](const std::string&) { return true; },
      [&](const std::string& path) { return wanted.match(path); });
  for (const auto& pattern : release.collect) {
    const tree::Patterns one({pattern});
    if (std::ranges::none_of(results.entries(), [&](const auto& item) { return one.match(item.first); })) {
      throw release.where.error("the command left no file like '" + pattern + "'",
                                "Correct 'collect'. Its patterns start at the source's top folder.");
    }
  }
  return results;
}

StepPtr user_command_step(Inputs& inputs, const StepPtr& source, const Image& image,
                          const std::vector<StepPtr>& checks) {
  const auto& release = *inputs.spec.release;
  const auto* architecture = inputs.spec.rootfs->architecture;
  steps::Step step{.name = inputs.step_name("release build"),
                   .definition = {{"release build", 1},
                                  {"command", release.command},
                                  {"collect", release.collect},
                                  {"environment", {release.env, image.config.env, image.config.path_prefix}}},
                   .inputs = {{"root", image.root}, {"source", source}},
                   .after = checks,
                   .sandboxed = true};
  if (image.base) step.inputs["base"] = image.base;
  if (architecture != &target::build_architecture()) step.inputs["emulator"] = inputs.package_set("emulator");
  step.run = [release, architecture, config = image.config](steps::Context& context) {
    const TempDir work(context.store.scratch());
    auto root = context.input("root");
    const auto place = "/" + root.put("workspace", tree::Entry::directory());
    auto sandbox =
        enter_read_only(context.store, root, *architecture, context.input_or_empty("emulator"), work.path());
    tree::write_folder(context.input("source"), context.store, work / "workspace");
    sandbox.mounts = {{work / "workspace", place, true}};
    sandbox.workdir = "/workspace";
    sandbox.environment = release.env;
    sandbox.environment.merge(over_base_config(config, context.input_or_empty("base"), context.store).env);
    sandbox.command = {"/bin/sh", "-ec", release.command};
    steps::run_logged(context, sandbox, work.path());
    return collect_results(release, work / "workspace", context.store);
  };
  return steps::make_step(std::move(step));
}

}  // namespace

StepPtr user_build_step(Inputs& inputs, const StepPtr& source, const Image& image, const StepPtr& sysroot,
                        const std::vector<StepPtr>& checks) {
  const auto& spec = inputs.spec;
  const auto target = spec.target.value_or(target::parse_target(spec.rootfs->architecture->triple));
  const audit::Policy wanted{.target = target,
                             .allowed_functions = spec.release->allow_functions,
                             .allowed_files = spec.release->allow_files};
  return audited_step(inputs, "the release", "release", user_command_step(inputs, source, image, checks),
                      spec.sysroot ? sysroot : nullptr, wanted);
}

}  // namespace rootsmith::recipes
