#include "plan/audits.hpp"

#include "builtins/parameters.hpp"
#include "plan/runtimes.hpp"
#include "spec/recipe_variables.hpp"

namespace rootsmith::plan {
namespace {

StepPtr audit_step(Planner& planner, const std::string& what, std::map<std::string, StepPtr> inputs,
                   const audit::Policy& policy, Json parameters) {
  parameters.update(builtins::policy_json(policy));
  return planner.steps.add(builtin_step("audit " + what, "audit", parameters, std::move(inputs)));
}

Json complaint_about(const std::string& what, const std::string& section) {
  return {{"complaint", what + " would not run on its target"},
          {"remedy", "Code that is chosen at run time can be listed under " + section +
                         ".allow_functions or allow_files."}};
}

// The policy for files that others link with. Those users decide where the files go, and ship the runtimes.
audit::Policy linked_policy(Planner& planner) {
  return {.target = *planner.spec.target, .installed = own_runtimes(planner), .library_path = {"*"}};
}

Strings toolchain_fact(Planner& planner, const std::string& name) {
  const auto use = planner.recipes.use("toolchain");
  return variables_of(planner.spec, use).words(name, planner.recipes.recipe(use).root.where);
}

// What the programs that run on the spec's host are held to.
audit::Policy host_policy(Planner& planner) {
  const auto& spec = planner.spec;
  if (spec.is_native()) return {.target = *spec.target, .only_glibc = true};
  auto host = spec.host;
  host.glibc = join(toolchain_fact(planner, "HOST_GLIBC"), "");
  // GCC's lexer and zstd choose their x86 vector code at run time, and are stripped of the names that show
  // it.
  return {.target = host, .only_glibc = true, .any_cpu = true};
}

// Adds the exceptions that the spec allows its libraries.
audit::Policy policy_with_libraries(const spec::Spec& spec) {
  audit::Policy policy{.target = spec.target ? *spec.target : baseline(*spec.rootfs->architecture),
                       .has_derived_sysroot = spec.sysroot && spec.sysroot->derive_glibc};
  for (const auto& library : spec.libraries) {
    append(policy.allowed_functions, library.allow_functions);
    append(policy.allowed_files, library.allow_files);
  }
  return policy;
}

// `section` names both the spec's section and the recipe that has the remedies.
StepPtr audit_shipped(Planner& planner, const std::string& what, const std::string& section,
                      std::map<std::string, StepPtr> inputs, const std::vector<StepPtr>& debug,
                      const audit::Policy& policy) {
  for (std::size_t i = 0; i < debug.size(); ++i) inputs["debug " + std::to_string(i)] = debug[i];
  auto parameters = complaint_about(what, section);
  parameters["warns"] = true;
  parameters["remedies"] =
      yaml::read_yaml(shipped_path("recipes/internal/" + section + "/remedies.yaml")).text_map();
  return audit_step(planner, what, inputs, policy, parameters);
}

}  // namespace

std::vector<StepPtr> audit_toolchain(Planner& planner, const StepPtr& compilers, const StepPtr& libc) {
  auto of_runtimes = linked_policy(planner);
  of_runtimes.installed.clear();
  of_runtimes.allowed_functions = planner.spec.added.allow_functions;
  const auto variables = spec::target_variables(*planner.spec.target, {});
  if (variables.contains("NEWER_RUNTIMES")) of_runtimes.allowed_files = variables.words("NEWER_RUNTIMES", {});
  auto target_files = toolchain_fact(planner, "TARGET_FILES");
  append(target_files, planner.spec.added.target_files);
  const auto half = [&](const std::string& what, bool for_host) {
    return audit_step(planner, what, {{"files", compilers}, {"sysroot", for_host ? nullptr : libc}},
                      for_host ? host_policy(planner) : of_runtimes,
                      {{"those", target_files},
                       {"except", toolchain_fact(planner, "HOST_FILES_AMONG_THEM")},
                       {"others", for_host},
                       {"complaint", what + " would not run where they must"}});
  };
  return {half("the runtime libraries", false), half("the compilers", true)};
}

StepPtr audit_library(Planner& planner, const spec::Library& library, const StepPtr& built,
                      const StepPtr& sysroot) {
  auto policy = library.for_host ? host_policy(planner) : linked_policy(planner);
  if (!library.for_host) append(policy.installed, planner.spec.installed);
  policy.allowed_functions = library.allow_functions;
  policy.allowed_files = library.allow_files;
  const auto what = "library " + library.name;
  return audit_step(planner, what, {{"files", built}, {"sysroot", library.for_host ? nullptr : sysroot}},
                    policy, complaint_about(what, "libraries"));
}

audit::Policy release_policy(const spec::Spec& spec) {
  auto policy = policy_with_libraries(spec);
  policy.installed = spec.installed;
  for (const auto& system : spec.systems) policy.systems.push_back({system});
  if (!spec.release) return policy;
  append(policy.allowed_functions, spec.release->allow_functions);
  append(policy.allowed_files, spec.release->allow_files);
  policy.library_path = spec.release->library_path;
  return policy;
}

StepPtr audit_release(Planner& planner, const StepPtr& files, const StepPtr& sysroot,
                      const std::vector<StepPtr>& debug) {
  return audit_shipped(planner, "the release", "release", {{"files", files}, {"sysroot", sysroot}}, debug,
                       release_policy(planner.spec));
}

StepPtr audit_wheel(Planner& planner, const std::string& what, const StepPtr& files, const StepPtr& policy,
                    const StepPtr& sysroot, const std::vector<StepPtr>& debug) {
  const auto& spec = planner.spec;
  auto rules = policy_with_libraries(spec);
  for (const auto& system : spec.wheels->policies) rules.systems.push_back({system});
  append(rules.allowed_functions, spec.wheels->allow_functions);
  append(rules.allowed_files, spec.wheels->allow_files);
  return audit_shipped(planner, what, "wheels", {{"files", files}, {"policy", policy}, {"sysroot", sysroot}},
                       debug, rules);
}

}  // namespace rootsmith::plan
