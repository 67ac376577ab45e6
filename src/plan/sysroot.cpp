#include "plan/sysroot.hpp"

#include <fmt/format.h>

#include "builtins/parameters.hpp"
#include "spec/recipe_variables.hpp"
#include "tree/path.hpp"

namespace rootsmith::plan {
namespace {

recipe::Use libc_recipe(Planner& planner) {
  return planner.recipes.use(planner.spec.target->architecture->libc.name);
}

// As the folder, the tarball or the packages have it.
StepPtr raw_files(Planner& planner) {
  const auto& sysroot = *planner.spec.sysroot;
  if (!sysroot.folder.empty())
    return planner.steps.local("sysroot folder", tree::normalize("sysroot/" + sysroot.subdirectory));
  if (!sysroot.tarball) {
    const auto locales = variables_of(planner.spec, libc_recipe(planner))["LOCALES"];
    return planner.pins.merged("merge sysroot packages", "sysroot", planner.pins.of("sysroot"),
                               {{"alternatives", true}, {"locales", locales}});
  }
  auto step =
      builtin_step("unpack sysroot tarball", "unpack-tarball", builtins::Selection::of(sysroot).json());
  step.section = "sysroot";
  step.action.downloads = {*sysroot.tarball};
  return planner.steps.add(std::move(step));
}

// Packages, a tarball and a folder are cut as they are read.
StepPtr selected(Planner& planner, const StepPtr& files) {
  const auto& sysroot = *planner.spec.sysroot;
  if (!sysroot.built || (sysroot.include.empty() && sysroot.exclude.empty())) return files;
  return planner.steps.add(builtin_step("select sysroot files", "select",
                                        builtins::Selection::of(sysroot).json(), {{"files", files}}));
}

StepPtr completed(Planner& planner, const StepPtr& files) {
  std::vector<Piece> pieces{{files}};
  for (const auto& use : planner.spec.sysroot->additions) {
    if (!planner.spec.package_sets.contains(use.section) || planner.pins.has_any(use.section))
      pieces.push_back({planner.recipes.step(use)});
  }
  return pieces.size() > 1 ? planner.steps.compose("completed sysroot", pieces) : files;
}

StepPtr derived(Planner& planner, const std::string& what, const StepPtr& files, bool refuses) {
  const auto& spec = planner.spec;
  if (!spec.sysroot->derive_glibc) return files;
  // The CPU is left out, as the derived glibc does not depend on it.
  const target::Target floor{.architecture = spec.target->architecture, .glibc = spec.target->glibc};
  Json parameters{{"target", builtins::target_json(floor)}, {"refuses", refuses}};
  if (refuses && spec.sysroot->built) parameters["locales"] = true;
  return planner.steps.add(builtin_step(fmt::format("derive glibc {} in {}", floor.glibc, what), "derive",
                                        parameters, {{"files", files}}),
                           spec.sysroot->where);
}

StepPtr libc_alone(Planner& planner, StepPtr files) {
  const auto libc = libc_recipe(planner);
  const auto variables = variables_of(planner.spec, libc);
  const auto where = planner.recipes.recipe(libc).root.where;
  if (planner.spec.package_sets.contains("sysroot")) {
    // Known from the lock alone, so that a plan can tell that another library changes no compiler.
    const tree::Patterns names(variables.words("PACKAGES", where));
    auto packages = planner.pins.of("sysroot");
    std::erase_if(packages, [&](const lock::Package& package) { return !names.match(package.name); });
    if (!packages.empty()) files = planner.pins.merged("merge libc packages", "sysroot", packages);
  }
  Json parameters;
  for (const std::string name : {"header_folders", "headers", "library_folders", "libraries", "other_files"})
    parameters[name] = variables.words(upper_case(name), where);
  return planner.steps.add(builtin_step("libc", "cut-libc", parameters,
                                        {{"files", derived(planner, "the libc packages", files, false)}}));
}

std::vector<StepPtr> checks_of_whole(Planner& planner, const StepPtr& whole) {
  const auto& spec = planner.spec;
  const auto machine = builtin_step("check the sysroot's machine", "check-machine",
                                    {{"target", builtins::target_json(baseline(*spec.target->architecture))}},
                                    {{"files", whole}});
  std::vector checks{planner.steps.add(machine, spec.sysroot->where)};
  const auto set = spec.package_sets.find("sysroot");
  if (set == spec.package_sets.end() || set->second.subdirectory.empty()) return checks;
  auto named = planner.pins.of("sysroot");
  std::erase_if(named, [&](const lock::Package& package) {
    return std::ranges::none_of(set->second.packages, [&](const auto& asked) {
      return asked.substr(0, asked.find('=')) == package.name;
    });
  });
  checks.push_back(planner.steps.add(
      planner.pins.over_packages("check the sysroot's packages", "check-packages",
                                 {{"subdirectory", set->second.subdirectory}}, "sysroot", named),
      set->second.where));
  return checks;
}

}  // namespace

Sysroot plan_sysroot(Planner& planner) {
  const auto& spec = planner.spec;
  auto& steps = planner.steps;
  if (!spec.sysroot) return {steps.nothing(), steps.nothing(), steps.nothing()};
  const auto& built = spec.sysroot->built;
  // The compiler's own helpers are built from the headers, and the libc is then linked with those.
  const auto headers = built ? planner.recipes.step(built->at_step("headers")) : nullptr;
  const auto files =
      built ? planner.recipes.step(*built, {.libc = headers, .libc_headers = headers}) : raw_files(planner);
  const auto whole = steps.add(
      builtin_step("sysroot", "relocate", {}, {{"files", completed(planner, selected(planner, files))}}));
  if (!spec.target->architecture->libc.is_usual) return {whole, whole, headers};
  const auto libc = libc_alone(planner, files);
  const auto check = builtin_step("check libc", "check-libc",
                                  {{"target", builtins::target_json(*spec.target)}}, {{"files", libc}});
  return {derived(planner, "the sysroot", whole, true),
          libc,
          built && !spec.sysroot->derive_glibc ? headers : libc,
          {steps.add(check, spec.sysroot->where)},
          checks_of_whole(planner, whole)};
}

}  // namespace rootsmith::plan
