#include "plan/recipe_steps.hpp"

#include <fmt/format.h>

#include "spec/inputs.hpp"
#include "spec/recipe_variables.hpp"
#include "spec/sources.hpp"
#include "tree/path.hpp"

namespace rootsmith::plan {
namespace {

using Kind = spec::Reference::Kind;

// Runs the script named by $0. If that fails, it leaves the environment and folder of the failing line
// where the step's shell looks for them.
constexpr auto script_runner =
    R"(trap '(($? == 0)) || { export -p; printf "cd %q\n" "$PWD"; } >/tmp/failed-environment' EXIT; source "$0")";

// A host named unlike any target makes each GCC a cross compiler, which looks only in its sysroot.
spec::Variables native_host(const target::Target& target) {
  auto parts = split(target.triple, '-');
  parts[1] = parts[1] == "host" ? "builder" : "host";
  return {{"HOST", {join(parts, "-")}}, {"HOST_COMPILER", {target.triple}}};
}

Json parameters_of(const spec::Value& step, const spec::Variables& variables) {
  auto parameters = Json::object();
  for (const auto& parameter : step["parameters"].items)
    parameters[parameter.key] = variables.expand(parameter);
  return parameters;
}

}  // namespace

spec::Use RecipeSteps::use(const std::string& name, const spec::Variables& settings) const {
  const auto named = spec_.named_uses.find(name);
  auto found =
      named != spec_.named_uses.end() ? named->second : spec::use_of(spec_, name, {.where = {spec_.file, 1}});
  found.settings.update(settings);
  return found;
}

std::string RecipeSteps::read(const fs::path& file) { return read_file(*files_read_.insert(file).first); }

StepPtr RecipeSteps::source(const std::string& section) {
  if (const auto local = spec_.checkouts.find(section); local != spec_.checkouts.end())
    return steps_.local(section + " source", local->second.place);
  if (!spec_.sources.contains(section)) return nullptr;
  if (pins_.patches_of(section) == nullptr) return pins_.source(section);
  return steps_.compose("patched " + section + " source", {{patched(section), "", "source"}});
}

StepPtr RecipeSteps::patched(const std::string& section) {
  const auto& source = spec_.sources.at(section);
  const auto package = steps_.compose(section + " source package",
                                      {{pins_.source(section), "upstream"}, pins_.debian_files(section)});
  return step(use(spec::debian_source_recipe,
                  {{"NAME", {section}},
                   {"PACKAGE", {source.package + " " + pins_.patches_of(section)->version}},
                   {"EXCLUDED", source.exclude},
                   {"MUST_EXIST", spec::word_or_none(source.may_lack_patches ? "" : "true")},
                   {"LEFT_OUT", source.without_patches}}),
              {.collected = package});
}

StepPtr RecipeSteps::resolve(const spec::Reference& reference, const spec::Use& from, const Scope& scope,
                             const spec::Location& where) {
  const auto or_nothing = [&](const StepPtr& given) { return given ? given : steps_.nothing(); };
  const auto or_refuse = [&](const StepPtr& own) {
    if (own) return own;
    throw where.error("only a tool or a library can have a source or packages",
                      "Make this a recipe under 'tools'.");
  };
  switch (reference.kind) {
    case Kind::source:
      return or_refuse(source(from.section));
    case Kind::packages:
      return or_refuse(spec_.package_sets.contains(from.section) ? pins_.package_set(from.section) : nullptr);
    case Kind::collected:
      return or_nothing(scope.collected);
    case Kind::libc:
      return or_nothing(scope.libc);
    case Kind::toolchain:
      return or_nothing(scope.toolchain);
    case Kind::host_compiler:
      return or_nothing(scope.host_compiler);
    default:
      return step((reference.recipe.empty() ? from : use(reference.recipe)).at_step(reference.step), scope);
  }
}

std::vector<Piece> RecipeSteps::root_of(const spec::Value& step, const spec::Use& use,
                                        const spec::Variables& variables, const Scope& scope) {
  std::vector<Piece> pieces;
  for (const auto& part : step["root"].items) {
    const spec::Reference reference(part["use"].text);
    const bool own = reference.kind == Kind::source || reference.kind == Kind::packages;
    pieces.push_back({resolve(reference, use, scope, part.where), tree::normalize(variables.fill(part["at"])),
                      tree::normalize(variables.fill(part["from"])),
                      part["ships"].flag_or(own || !step["script"])});
  }
  return pieces;
}

void RecipeSteps::add_patches(const spec::Source& source, action::Command& command) {
  int number = 0;
  for (const auto& [folder, patches] :
       {std::pair("patches", &source.patches), std::pair("optional-patches", &source.optional_patches)}) {
    for (const auto& patch : *patches)
      command.files[fmt::format("{}/{:03}-{}", folder, ++number, patch.filename().string())] = read(patch);
  }
}

Step RecipeSteps::script_step(const spec::Value& step, const spec::Use& use, const spec::Variables& variables,
                              const Scope& scope) {
  const auto folder = tree::normalize(step["folder"].text_or("recipe"));
  Step made{.after = scope.after};
  action::Command command{.platform = spec_.builder->triple,
                          .root = add_pieces(made, root_of(step, use, variables, scope)),
                          .mounts = {{"build"}, {"out"}},
                          .workdir = "/build",
                          .environment = variables.expand_map(step["environment"]),
                          .result = "out"};
  const auto add_file = [&](const spec::Value& file) {
    const auto name = variables.fill(file);
    auto place = tree::join_path(folder, tree::name_of(name));
    command.files[place] = read(spec::recipe_file(file, name));
    return place;
  };
  command.arguments = {"/bin/bash", "-c", script_runner, "/" + add_file(step["script"])};
  append(command.arguments, variables.expand(step["arguments"]));
  std::ranges::for_each(step["files"].items, add_file);
  for (const auto& [name, text] : use.files) command.files[tree::join_path(folder, name)] = text;
  command.environment.insert(use.environment.begin(), use.environment.end());
  for (const auto& part : step["root"].items) {
    if (spec::Reference(part["use"].text).kind == Kind::source && spec_.sources.contains(use.section))
      add_patches(spec_.sources.at(use.section), command);
  }
  made.action.work = std::move(command);
  if (step["launch_from"]) launch_from(made, tree::normalize(variables.fill(step["launch_from"])));
  if (!step["emulate"].flag_or(false)) return made;
  if (!spec_.has_compiler())
    throw step["emulate"].where.error("'emulate' needs a spec with a compiler", "Add 'gcc' or 'llvm'.");
  emulate(made, *spec_.target->architecture, qemu_cpu(*spec_.target));
  return made;
}

Step RecipeSteps::write_step(const spec::Value& step, const spec::Variables& variables) {
  auto files = Json::object();
  for (const auto& entry : step["write"].items) {
    auto& file = files[variables.fill(entry["path"])];
    if (entry["link"]) {
      file["link"] = variables.fill(entry["link"]);
      continue;
    }
    std::string text;
    if (const auto& name = entry["template"]) {
      const auto source = spec::recipe_file(name, variables.fill(name));
      text = variables.fill(read(source), {source, 1});
      if (!is_utf8(text))
        throw spec::Location{source, 1}.error("this is not UTF-8 text", "Save the file as UTF-8.");
    }
    file = {{"text", text + variables.fill(entry["text"])},
            {"executable", entry["executable"].flag_or(false)}};
  }
  return builtin_step("", "write", {{"files", files}});
}

StepPtr RecipeSteps::step(const spec::Use& asked, const Scope& scope) {
  const auto& value = recipe(asked).step(asked.step, asked.where);
  const bool native = scope.host_compiler && !value["for_any_host"].flag_or(false);
  auto in_pass = asked;
  if (native) in_pass.settings.update(native_host(*spec_.target));
  const auto variables = variables_of(spec_, in_pass);
  const auto name = (native ? "native " : "") +
                    (value["name"] ? variables.fill(value["name"]) : asked.recipe + " " + asked.step);
  const auto id = fmt::format("{}.{} {}", asked.recipe, asked.step, name);
  if (const auto found = planned_.find(id); found != planned_.end()) return found->second;

  Step made;
  if (value["script"]) {
    made = script_step(value, asked, variables, scope);
  } else if (value["write"]) {
    made = write_step(value, variables);
  } else if (const auto root = root_of(value, asked, variables, scope); !value["builtin"]) {
    made = compose_step("", root);
  } else {
    const bool whole = root.size() == 1 && root[0].at.empty() && root[0].from.empty();
    const auto files = whole ? root[0].step : steps_.compose("files for " + name, root);
    made = with_context(value["builtin"].where.text(), [&] {
      return builtin_step("", value["builtin"].text, parameters_of(value, variables), {{"files", files}});
    });
  }
  made.name = name;
  return planned_[id] = steps_.add(std::move(made));
}

void RecipeSteps::emulate(Step& made, const target::Architecture& architecture, const std::string& cpu) {
  const auto emulator = use("emulator", {{"QEMU", {architecture.qemu}}});
  made.action.inputs["emulator"] = step(emulator);
  made.tools.insert("emulator");
  std::get<action::Command>(made.action.work).emulation = {
      "emulator",
      variables_of(spec_, emulator).fill("@PROGRAM@", emulator.where),
      architecture.qemu,
      architecture.elf_machine,
      architecture.big_endian,
      cpu};
}

void RecipeSteps::launch_from(Step& made, const std::string& place) const {
  if (!spec_.has_compiler()) return;
  const auto& machine = *spec_.target->architecture;
  auto facts = variables_of(spec_, use("toolchain"));
  if (facts["LAUNCHER"].empty()) return;
  auto& emulation = std::get<action::Command>(made.action.work).emulation;
  if (!emulation)
    emulation = {.name = machine.qemu, .elf_machine = machine.elf_machine, .big_endian = machine.big_endian};
  emulation->launcher = "/" + tree::join_path(place, facts["LAUNCHER"].at(0));
  emulation->magic = facts["BINFMT_MAGIC"].at(0);
  emulation->mask = facts["BINFMT_MASK"].at(0);
}

}  // namespace rootsmith::plan
