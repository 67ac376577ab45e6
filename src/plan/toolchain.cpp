#include "plan/toolchain.hpp"

#include <fmt/format.h>

#include "plan/audits.hpp"
#include "spec/recipe_variables.hpp"

namespace rootsmith::plan {
namespace {

// Each tool sees the tools before it, and is laid over them. `each` receives the files that each tool adds.
StepPtr install_tools(Planner& planner, Scope scope, std::vector<StepPtr>& each) {
  StepPtr so_far;
  for (const auto& tool : planner.spec.tools) {
    // Native tools cannot run here, so their recipes get none.
    if (!scope.host_compiler) scope.toolchain = so_far;
    auto added = each.emplace_back(planner.recipes.tool(tool, scope));
    if (so_far) added = planner.steps.compose("add " + added->short_name(), {{so_far}, {added}});
    so_far = added;
  }
  return so_far;
}

StepPtr plan_compilers(Planner& planner, const Sysroot& sysroot, std::vector<StepPtr>& each) {
  Scope scope{.libc = sysroot.libc, .libc_headers = sysroot.headers, .after = sysroot.libc_checks};
  auto cross = install_tools(planner, scope, each);
  if (!planner.spec.is_native()) return cross;
  scope.host_compiler = planner.steps.compose(
      "cross compilers", {{cross}, {sysroot.libc, planner.spec.target->triple + "/sysroot"}});
  std::vector<StepPtr> native;
  return install_tools(planner, scope, native);
}

// The recipes `toolchain` and `trial` work on one compiler, with its variables.
recipe::Use about_compiler(Planner& planner, const std::string& recipe, const spec::Compiler& compiler) {
  auto use = planner.recipes.use(recipe, variables_of(planner.spec, compiler.tool));
  use.settings["FAMILY"] = recipe::word_or_none(compiler.suffix);
  return use;
}

std::map<std::string, std::string> compiler_environment(Planner& planner, const spec::Compiler& compiler) {
  const auto use = about_compiler(planner, "toolchain", compiler);
  auto all = planner.spec.added.environment;
  all.merge(variables_of(planner.spec, use).expand_map(planner.recipes.recipe(use).root["environment"]));
  return all;
}

const char* host_kind(const spec::Spec& spec) { return spec.is_native() ? "native" : "cross"; }

// Adds QEMU and the files for build systems to the compilers.
StepPtr finished_tools(Planner& planner, const StepPtr& compilers) {
  if (!planner.spec.has_compiler()) return compilers;
  std::vector<Piece> pieces{{compilers}};
  for (const auto& compiler : planner.spec.compilers) {
    auto use = about_compiler(planner, "toolchain", compiler).at_step("support");
    std::string exports;
    Strings assignments;
    for (const auto& [name, value] : compiler_environment(planner, compiler)) {
      assignments.push_back(name + "=" + shell_quote(value));
      exports += fmt::format("export {}\n", assignments.back());
    }
    use.settings.update({{"EXPORTS", {exports}}, {"ASSIGNMENTS", {join(assignments, " \\\n  ")}}});
    pieces.push_back({planner.recipes.step(use)});
  }
  return planner.recipes.step(planner.recipes.use("toolchain").at_step(host_kind(planner.spec)),
                              {.toolchain = planner.steps.compose("compilers", pieces)});
}

class ToolchainPlan {
 public:
  ToolchainPlan(Planner& planner, const Sysroot& sysroot) : planner_(planner) {
    compilers_ = plan_compilers(planner, sysroot, toolchain_.each_tool);
    toolchain_.tools = finished_tools(planner, compilers_);
    toolchain_.checks = audit_toolchain(planner, compilers_, sysroot.libc);
    bare_ = latest_ = with_tools("sysroot", sysroot.whole);
    toolchain_.bare = bare_.whole;
    for (const auto& compiler : planner.spec.compilers) add_trial(compiler);
    for (const auto& check : planner.spec.added.checks)
      toolchain_.checks.push_back(
          planner.recipes.step(check, {.libc = sysroot.libc, .toolchain = bare_.whole}));
    for (const auto& library : planner.spec.libraries) {
      const auto source = planner.spec.sources.find(library.build.section);
      if (source == planner.spec.sources.end() || !source->second.is_optional ||
          planner.pins.has_any(source->first))
        add_library(with_what_is_built(library));
    }
    toolchain_.plain_sysroot = latest_.plain;
    toolchain_.sysroot = latest_.embedded;
  }

  const Toolchain& result() const { return toolchain_; }

 private:
  // A sysroot by itself, at its place in the toolchain, and with the tools.
  struct Stage {
    StepPtr plain;
    StepPtr embedded;
    StepPtr whole;
  };

  Stage with_tools(const std::string& what, const StepPtr& plain) {
    const auto& spec = planner_.spec;
    const auto embedded = planner_.steps.add(
        builtin_step("toolchain's " + what, "embed-sysroot",
                     {{"triple", spec.target->triple},
                      {"shared_runtimes", spec.has_shared_runtimes()},
                      {"drivers", variables_of(spec, planner_.recipes.use("toolchain"))["DRIVERS"]}},
                     {{"sysroot", plain}, {"compilers", compilers_}}));
    return {plain, embedded, planner_.steps.compose("tools and " + what, {{toolchain_.tools}, {embedded}})};
  }

  Stage with_libraries(const std::string& what, const Stage& base,
                       const std::vector<BuiltLibrary>& libraries) {
    if (libraries.empty()) return base;
    std::vector<Piece> pieces{{base.plain}};
    for (const auto& library : libraries) pieces.push_back({library.files});
    auto files = compose_step("files of the " + what, pieces);
    for (const auto& library : libraries)
      files.after.insert(files.after.end(), library.checks.begin(), library.checks.end());
    return with_tools(
        what, planner_.steps.add(builtin_step(what, "relocate", {}, {{"files", planner_.steps.add(files)}})));
  }

  void add_trial(const spec::Compiler& compiler) {
    auto use = about_compiler(planner_, "trial", compiler).at_step(host_kind(planner_.spec));
    if (!use.settings.contains("OF_WHICH")) use.settings["OF_WHICH"] = {" of " + compiler.family};
    use.environment = compiler_environment(planner_, compiler);
    toolchain_.checks.push_back(toolchain_.trials[compiler.family] =
                                    planner_.recipes.step(use, {.toolchain = bare_.whole}));
  }

  // An older lock lacks some of the libraries that a recipe recommends.
  spec::Library with_what_is_built(spec::Library library) const {
    const auto is_absent = [&](const std::string& name) { return !toolchain_.libraries.contains(name); };
    if (library.needs) std::erase_if(*library.needs, is_absent);
    auto& flags = library.build.settings["FLAGS"];
    for (const auto& recommended : library.recommended) {
      if (!is_absent(recommended.name)) continue;
      for (const auto& flag : recommended.flags) flags.erase(std::ranges::find(flags, flag));
    }
    if (library.tests) library.tests->settings["FLAGS"] = flags;
    return library;
  }

  void split_off_link_records(const std::string& name, BuiltLibrary& built) {
    if (built.is_for_host) return;
    const auto part = [&](const std::string& what, const char* choice) {
      return planner_.steps.add(builtin_step(what + name, "select", {{choice, Strings{link_records_folder}}},
                                             {{"files", built.files}}));
    };
    built.link_records = part("links of library ", "include");
    built.files = part("files of library ", "exclude");
  }

  Stage stage_for(const spec::Library& library) {
    if (!library.needs) return latest_;
    std::vector<BuiltLibrary> needs;
    for (const auto& name : *library.needs) needs.push_back(toolchain_.libraries.at(name));
    return with_libraries("sysroot for " + library.name, bare_, needs);
  }

  void add_library(const spec::Library& library) {
    const auto stage = stage_for(library);
    BuiltLibrary built{planner_.recipes.step(
        library.build,
        library.for_host ? Scope() : Scope{.toolchain = stage.whole, .after = toolchain_.checks})};
    built.is_for_host = library.for_host;
    split_off_link_records(library.name, built);
    built.checks = {audit_library(planner_, library, built.files, stage.plain)};
    if (library.proof) {
      const auto installed = with_libraries("sysroot to prove " + library.name, stage, {built});
      built.checks.push_back(planner_.recipes.step(*library.proof, {.toolchain = installed.whole}));
      if (library.tests)
        toolchain_.library_tests.push_back(
            planner_.recipes.step(*library.tests, {.toolchain = installed.whole, .is_test = true}));
    }
    if (!library.allow_files.empty()) toolchain_.allowed_libraries.push_back(built.files);
    if (library.own_tarball) {
      toolchain_.own_tarballs[library.build.section] = built;
    } else {
      toolchain_.libraries[library.name] = built;
      latest_ = with_libraries("sysroot with " + library.name, latest_, {built});
    }
  }

  Planner& planner_;
  StepPtr compilers_;
  // The sysroot with no library, and with all the libraries planned so far.
  Stage bare_;
  Stage latest_;
  Toolchain toolchain_;
};

}  // namespace

Toolchain plan_toolchain(Planner& planner, const Sysroot& sysroot) {
  return ToolchainPlan(planner, sysroot).result();
}

std::map<std::string, std::string> toolchain_environment(Planner& planner, const std::string& place) {
  if (!planner.spec.has_compiler()) return {};
  auto all = compiler_environment(planner, planner.spec.compilers.front());
  const auto use = planner.recipes.use("toolchain", {{"PLACE", {place}}});
  all.merge(
      variables_of(planner.spec, use).expand_map(planner.recipes.recipe(use).root["image_environment"]));
  return all;
}

}  // namespace rootsmith::plan
