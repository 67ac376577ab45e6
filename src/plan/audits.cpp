#include "plan/audits.hpp"

#include "builtins/parameters.hpp"
#include "spec/recipe_variables.hpp"

namespace rootsmith::plan {
namespace {

StepPtr audit_step(Planner& planner, const std::string& what, const StepPtr& files, const StepPtr& sysroot,
                   const audit::Policy& policy, Json parameters) {
  parameters.update({{"target", builtins::target_json(policy.target)},
                     {"allow_functions", policy.allowed_functions},
                     {"allow_files", policy.allowed_files},
                     {"only_glibc", policy.only_glibc},
                     {"any_cpu", policy.any_cpu}});
  return planner.steps.add(
      builtin_step("audit " + what, "audit", parameters, {{"files", files}, {"sysroot", sysroot}}));
}

Strings toolchain_fact(Planner& planner, const std::string& name) {
  const auto use = planner.recipes.use("toolchain");
  return variables_of(planner.spec, use).words(name, planner.recipes.recipe(use).root.where);
}

}  // namespace

audit::Policy host_policy(Planner& planner) {
  const auto& spec = planner.spec;
  if (spec.is_native()) return {.target = *spec.target, .only_glibc = true};
  auto host = spec.host;
  host.glibc = join(toolchain_fact(planner, "HOST_GLIBC"), "");
  // GCC's lexer and zstd choose their x86 vector code at run time, and are stripped of the names that show
  // it.
  return {.target = host, .only_glibc = true, .any_cpu = true};
}

std::vector<StepPtr> audit_toolchain(Planner& planner, const StepPtr& compilers, const StepPtr& libc) {
  const auto half = [&](const std::string& what, bool for_host) {
    return audit_step(planner, what, compilers, for_host ? nullptr : libc,
                      for_host ? host_policy(planner) : audit::Policy{.target = *planner.spec.target},
                      {{"those", toolchain_fact(planner, "TARGET_FILES")},
                       {"except", toolchain_fact(planner, "HOST_FILES_AMONG_THEM")},
                       {"others", for_host},
                       {"complaint", what + " would not run where they must"}});
  };
  return {half("the runtime libraries", false), half("the compilers", true)};
}

StepPtr audit_results(Planner& planner, const std::string& what, const std::string& section,
                      const StepPtr& files, const StepPtr& sysroot, const audit::Policy& policy) {
  return audit_step(planner, what, files, sysroot, policy,
                    {{"complaint", what + " would not run on its target"},
                     {"remedy", "Code that is chosen at run time can be listed under " + section +
                                    ".allow_functions or allow_files."}});
}

}  // namespace rootsmith::plan
