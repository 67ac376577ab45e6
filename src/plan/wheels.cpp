#include "plan/wheels.hpp"

#include "plan/audits.hpp"
#include "plan/holdings.hpp"
#include "plan/release_test.hpp"
#include "spec/recipe_variables.hpp"

namespace rootsmith::plan {
namespace {

// The recipe `python` has the same prefix.
const std::string python_place = "opt/python";

// By soname, the newest symbol versions that the policy allows.
target::LibraryVersions allowed_by(const target::System& policy, const target::Architecture& machine) {
  const auto& platform = *policy.platform_for(machine);
  auto libraries = platform.libraries;
  libraries[fs::path(machine.loader).filename()];
  if (!machine.libc.is_usual) return libraries;
  for (auto& [name, versions] : libraries) {
    if (target::glibc_libraries().contains(name) || machine.loader.ends_with(name))
      versions = {"GLIBC_" + platform.target.glibc};
  }
  return libraries;
}

class WheelsPlan {
 public:
  WheelsPlan(Planner& planner, const ReleaseGround& ground)
      : planner_(planner),
        spec_(planner.spec),
        wheels_(*spec_.wheels),
        ground_(ground),
        toolchain_(ground.toolchain.value()),
        project_(plan_project(planner, wheels_.source)),
        machine_(variables_of(spec_, planner.recipes.use("wheels")).fill("@WHEEL_MACHINE@", wheels_.where)) {}

  Release result() {
    for (const auto& python : wheels_.pythons) add_build(python);
    const auto holdings = holdings_of_all();
    action::Output output{.kind = action::OutputKind::wheels, .name = "wheels"};
    std::vector<Piece> packed;
    for (const auto& each : built_) {
      const auto files = part("files of " + each.what, each.repaired, "files");
      const auto policy = planner_.steps.add(builtin_step("policy of " + each.what, "wheel-policy",
                                                          {{"policies", policies()}}, {{"files", files}}));
      const auto audit = audit_wheel(planner_, each.what, files, policy, ground_.system, named_files());
      const auto wheel = script("pack", each.python,
                                {{builder(wheels_.pythons.front()), python_place},
                                 {each.repaired, "wheel"},
                                 {policy, "policy"},
                                 {holdings, "beside", "beside"}},
                                {.after = {audit}});
      packed.push_back({wheel});
      output.checks.push_back(test(each, wheel));
    }
    // A wheel that serves several Pythons has the same name and bytes for each, so it appears once.
    output.step = planner_.steps.compose("all wheels", packed);
    return {{output}, {{"wheels", list_of_held(planner_, "a wheel", holdings)}}, project_.licences};
  }

 private:
  struct Built {
    const spec::Wheels::Python& python;
    std::string what;
    StepPtr runtime;
    // Each has the wheel's "name", and its "files".
    StepPtr plain;
    StepPtr repaired;
  };

  StepPtr part(const std::string& what, const StepPtr& step, const std::string& folder) {
    return planner_.steps.compose(what, {{step, "", folder}});
  }

  // The pieces are the step's `collected`.
  StepPtr script(const std::string& step, const spec::Wheels::Python& python, std::vector<Piece> pieces,
                 Scope scope = {}) {
    const auto use = planner_.recipes.use("wheels", {{"PYTHON", {python.version}}, {"PROVIDED", provided()}});
    for (auto& piece : pieces) piece.ships = piece.at == "wheel";
    scope.collected = planner_.steps.compose("inputs to " + step + " for Python " + python.version, pieces);
    return planner_.recipes.step(use.at_step(step), scope);
  }

  StepPtr builder(const spec::Wheels::Python& python) {
    const auto packages = planner_.recipes.step(python.builder);
    return script("builder", python, {{packages, python_place}, {packages, "tree"}});
  }

  // The target's Python, with what the test needs.
  StepPtr runtime_of(const spec::Wheels::Python& python) {
    const auto packages = planner_.recipes.step(python.tester);
    if (!python.from_source)
      return script("runtime", python,
                    {{planner_.recipes.step(python.builder), python_place}, {packages, "tree"}});
    const auto native = planner_.recipes.step(python.from_source->first);
    const auto whole =
        planner_.steps.compose("toolchain for Python", {{toolchain_.tools}, {toolchain_.sysroot}});
    const auto own = planner_.recipes.step(
        python.from_source->second, {.toolchain = whole, .collected = native, .after = toolchain_.checks});
    return script("runtime", python,
                  {{native, python_place}, {own, "tree"}, {packages, "tree/site-packages", "site-packages"}});
  }

  std::map<std::string, std::string> scripts(const std::string& name) {
    const auto& recipe = planner_.recipes.recipe(planner_.recipes.use("wheels")).root;
    return {{"recipe/" + name, planner_.recipes.read(recipe::recipe_file(recipe["steps"], name))}};
  }

  std::map<std::string, std::string> environment() {
    auto all = wheels_.env;
    all.insert({{"ROOTSMITH_NAME", spec_.name}, {"ROOTSMITH_VERSION", planner_.local_files.wheels_version}});
    return all;
  }

  static void lay_over_root(Step& step, const std::string& input, const StepPtr& files, const std::string& at,
                            const std::string& from = "") {
    std::get<action::Command>(step.action.work).root.push_back({input, at, from});
    step.action.inputs[input] = files;
    step.tools.insert(input);
  }

  void add_build(const spec::Wheels::Python& python) {
    Built built{python, "the wheel for Python " + python.version, runtime_of(python)};
    const Json request{{"back_end", wheels_.back_end},
                       {"back_end_path", wheels_.back_end_path},
                       {"config_settings", wheels_.config_settings},
                       {"machine", machine_}};
    auto step =
        project_build(planner_, "wheel build for Python " + python.version, project_, ground_,
                      {.files = scripts("build.py"),
                       .mounts = {{"out"}},
                       .arguments = {"/" + python_place + "/bin/python", "/recipe/build.py", request.dump()},
                       .environment = environment(),
                       .result = "out"});
    const auto headers = script("headers", python, {{built.runtime}});
    lay_over_root(step, "python", builder(python), python_place);
    lay_over_root(step, "headers", headers, python_place + "/include", "include");
    lay_over_root(step, "target", headers, "target", "lib");
    if (!built_.empty()) lay_over_root(step, "earlier", built_.back().plain, "earlier");
    built.plain = planner_.steps.add(step, wheels_.where);

    const auto wheel = planner_.steps.add(builtin_step(built.what + " as built", "select",
                                                       {{"exclude", Strings{link_records_folder}}},
                                                       {{"files", built.plain}}));
    std::vector<Piece> pieces{{builder(wheels_.pythons.front()), python_place},
                              {toolchain_.sysroot, "toolchain"},
                              {wheel, "wheel"}};
    for (const auto& [name, library] : toolchain_.libraries) pieces.push_back({library.files, "libraries"});
    built.repaired = script("repair", python, pieces);
    built_.push_back(built);
  }

  Strings provided() const {
    if (wheels_.policies.empty()) return {"*"};
    Strings names;
    for (const auto& library : allowed_by(wheels_.policies.back(), *spec_.target->architecture))
      names.push_back(library.first);
    return names;
  }

  Json policies() const {
    const auto machine = "_" + machine_;
    auto all = Json::array();
    for (const auto& policy : wheels_.policies) {
      Strings tags{policy.name + machine};
      for (const auto& alias : policy.aliases) tags.push_back(alias + machine);
      all.push_back({{"name", policy.name},
                     {"tags", tags},
                     {"libraries", allowed_by(policy, *spec_.target->architecture)},
                     {"refused_symbols", policy.platform_for(*spec_.target->architecture)->refused_symbols}});
    }
    if (all.empty()) all.push_back({{"name", ""}, {"tags", Strings{"linux" + machine}}});
    return all;
  }

  std::vector<StepPtr> named_files() const {
    auto steps = toolchain_.allowed_libraries;
    for (const auto& each : built_) steps.push_back(each.plain);
    return steps;
  }

  // Looks at the files as they were linked, before the repair renames the libraries that are known by their
  // names.
  StepPtr holdings_of_all() {
    std::vector<Piece> files;
    std::vector<Piece> links;
    for (const auto& each : built_) {
      files.push_back({each.plain, each.python.version, "files"});
      files.push_back({each.repaired, "", "originals"});
      links.push_back({each.plain});
    }
    return plan_holdings(planner_, "a wheel", planner_.steps.compose("files of the wheels", files),
                         planner_.steps.compose("links of the wheels", links), project_, ground_);
  }

  StepPtr test(const Built& built, const StepPtr& wheel) {
    auto step = step_in_image(
        planner_, "wheel test on Python " + built.python.version, customers_image(planner_, ground_),
        {.files = scripts("test.py"),
         .mounts = {{"source", "source"}, {"var/tmp"}, {"result"}},
         .workdir = "/source",
         .arguments = {"/" + python_place + "/bin/python3", "/recipe/test.py", wheels_.test},
         .environment = environment(),
         .result = "result"});
    step.action.inputs["source"] = project_.source;
    step.is_test = true;
    lay_over_root(step, "python", built.runtime, python_place);
    lay_over_root(step, "wheel", wheel, "wheel");
    if (const auto& loader = spec_.target->architecture->loader; !spec_.target->architecture->libc.is_usual) {
      // pip runs musl's loader to learn the libc's version.
      const Json link{
          {"link", "/" + toolchain_place(spec_) + "/" + spec_.target->triple + "/sysroot" + loader}};
      lay_over_root(step, "loader",
                    planner_.steps.add(
                        builtin_step("link to the loader", "write", {{"files", {{loader.substr(1), link}}}})),
                    "");
    }
    return planner_.steps.add(step, wheels_.where);
  }

  Planner& planner_;
  const spec::Spec& spec_;
  const spec::Wheels& wheels_;
  const ReleaseGround& ground_;
  const Toolchain& toolchain_;
  Project project_;
  // The target's machine, as uname and a wheel's tag name it.
  std::string machine_;
  std::vector<Built> built_;
};

}  // namespace

Release plan_wheels(Planner& planner, const ReleaseGround& ground) {
  return WheelsPlan(planner, ground).result();
}

}  // namespace rootsmith::plan
