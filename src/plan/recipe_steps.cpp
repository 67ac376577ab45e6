#include "plan/recipe_steps.hpp"

#include <fmt/format.h>

#include "spec/inputs.hpp"
#include "spec/recipe_variables.hpp"
#include "spec/sources.hpp"
#include "tree/path.hpp"

namespace rootsmith::plan {
namespace {

using Kind = recipe::Reference::Kind;

// Runs the script named by $0. If that fails, it leaves the environment and folder of the failing line
// where the step's shell looks for them.
constexpr auto script_runner =
    R"(trap '(($? == 0)) || { export -p; printf "cd %q\n" "$PWD"; } >/tmp/failed-environment' EXIT; source "$0")";

// A host named unlike any target makes each compiler a cross compiler, which looks only in its sysroot.
recipe::Variables native_host(const target::Target& target) {
  auto parts = split(target.triple, '-');
  parts[1] = parts[1] == "host" ? "builder" : "host";
  return {{"HOST", {join(parts, "-")}}, {"HOST_COMPILER", {target.triple}}};
}

Json parameters_of(const spec::Value& step, const recipe::Variables& variables) {
  auto parameters = Json::object();
  for (const auto& parameter : step["parameters"].items)
    parameters[parameter.key] = variables.expand(parameter);
  return parameters;
}

}  // namespace

recipe::Use RecipeSteps::use(const std::string& name, const recipe::Variables& settings) const {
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
                   {"MUST_EXIST", recipe::word_or_none(source.may_lack_patches ? "" : "true")},
                   {"LEFT_OUT", source.without_patches}}),
              {.collected = package});
}

StepPtr RecipeSteps::resolve(const recipe::Reference& reference, Planned& user, const spec::Location& where) {
  static const std::map<Kind, Word> words{{Kind::collected, &Scope::collected},
                                          {Kind::libc, &Scope::libc},
                                          {Kind::libc_headers, &Scope::libc_headers},
                                          {Kind::toolchain, &Scope::toolchain},
                                          {Kind::host_compiler, &Scope::host_compiler}};
  const auto take = [&](Word word) {
    if (std::ranges::count(user.taken, word) == 0) user.taken.push_back(word);
    return user.scope.*word;
  };
  if (const auto word = words.find(reference.kind); word != words.end())
    return take(word->second) ? take(word->second) : steps_.nothing();
  const auto& from = user.use;
  const auto or_refuse = [&](const StepPtr& own) {
    if (own) return own;
    throw where.error("only a tool or a library can have a source or packages",
                      "Make this a recipe under 'tools'.");
  };
  if (reference.kind == Kind::source) return or_refuse(source(from.section));
  if (reference.kind == Kind::packages)
    return or_refuse(spec_.package_sets.contains(from.section) ? pins_.package_set(from.section) : nullptr);
  if (reference.kind == Kind::runner) return step(use("emulator").at_step("in-toolchain"));
  auto scope = user.scope;
  scope.is_test = false;
  if (!scope.host_compiler && reference.recipe != from.recipe && tools_before_.contains(reference.recipe))
    scope.toolchain = tools_before_.at(reference.recipe);
  const auto& input =
      planned((reference.recipe.empty() ? from : use(reference.recipe)).at_step(reference.step), scope);
  std::ranges::for_each(input.taken, take);
  return input.step;
}

std::vector<Piece> RecipeSteps::root_of(const spec::Value& step, const recipe::Variables& variables,
                                        Planned& user) {
  std::vector<Piece> pieces;
  for (const auto& part : step["root"].items) {
    const recipe::Reference reference(part["use"].text);
    const bool own = reference.kind == Kind::source || reference.kind == Kind::packages;
    pieces.push_back({resolve(reference, user, part.where), tree::normalize(variables.fill(part["at"])),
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

Step RecipeSteps::script_step(const spec::Value& step, const recipe::Variables& variables, Planned& user) {
  const auto& use = user.use;
  const auto folder = tree::normalize(step["folder"].text_or("recipe"));
  Step made{.after = user.scope.after, .is_test = user.scope.is_test};
  action::Command command{.platform = spec_.builder->triple,
                          .root = add_pieces(made, root_of(step, variables, user)),
                          .mounts = {{"build"}, {"out"}},
                          .workdir = "/build",
                          .environment = variables.expand_map(step["environment"]),
                          .result = "out"};
  const auto add_file = [&](const spec::Value& file) {
    const auto name = variables.fill(file);
    auto place = tree::join_path(folder, tree::name_of(name));
    command.files[place] = read(recipe::recipe_file(file, name));
    return place;
  };
  command.arguments = {"/bin/bash", "-c", script_runner, "/" + add_file(step["script"])};
  append(command.arguments, variables.expand(step["arguments"]));
  std::ranges::for_each(step["files"].items, add_file);
  for (const auto& [name, text] : use.files) command.files[tree::join_path(folder, name)] = text;
  command.environment.insert(use.environment.begin(), use.environment.end());
  for (const auto& part : step["root"].items) {
    if (recipe::Reference(part["use"].text).kind == Kind::source && spec_.sources.contains(use.section))
      add_patches(spec_.sources.at(use.section), command);
  }
  made.action.work = std::move(command);
  if (step["launch_from"]) launch_from(made, tree::normalize(variables.fill(step["launch_from"])));
  if (!step["emulate"].flag_or(false)) return made;
  if (!spec_.has_compiler())
    throw step["emulate"].where.error("'emulate' needs a spec with a compiler",
                                      recipe::spellings::how_to_get_a_compiler);
  emulate(made, *spec_.target->architecture, qemu_cpu(*spec_.target));
  return made;
}

Step RecipeSteps::write_step(const spec::Value& step, const recipe::Variables& variables) {
  auto files = Json::object();
  for (const auto& entry : step["write"].items) {
    auto& file = files[variables.fill(entry["path"])];
    if (entry["link"]) {
      file["link"] = variables.fill(entry["link"]);
      continue;
    }
    std::string text;
    if (const auto& name = entry["template"]) {
      const auto source = recipe::recipe_file(name, variables.fill(name));
      text = variables.fill(read(source), {source, 1});
      if (!is_utf8(text))
        throw spec::Location{source, 1}.error("this is not UTF-8 text", "Save the file as UTF-8.");
    }
    file = {{"text", text + variables.fill(entry["text"])},
            {"executable", entry["executable"].flag_or(false)}};
  }
  return builtin_step("", "write", {{"files", files}});
}

StepPtr RecipeSteps::tool(const recipe::Use& use, const Scope& scope) {
  if (!scope.host_compiler) tools_before_.emplace(use.recipe, scope.toolchain);
  return step(use, scope);
}

const RecipeSteps::Planned& RecipeSteps::planned(const recipe::Use& use, Scope scope) {
  const auto& value = recipe(use).step(use.step, use.where);
  if (scope.host_compiler && value["for_any_host"].flag_or(false)) {
    scope.host_compiler = nullptr;
    if (tools_before_.contains(use.recipe)) scope.toolchain = tools_before_.at(use.recipe);
  }
  const auto id = use.recipe + "." + use.step;
  for (auto [earlier, end] = planned_.equal_range(id); earlier != end; ++earlier) {
    const auto& other = earlier->second;
    if (other.use.asks_as(use) &&
        std::ranges::all_of(other.taken, [&](Word word) { return other.scope.*word == scope.*word; }))
      return other;
  }

  Planned planning{use, scope, {&Scope::host_compiler}};
  auto in_pass = use;
  if (scope.host_compiler) in_pass.settings.update(native_host(*spec_.target));
  const auto variables = variables_of(spec_, in_pass);
  const auto name = (scope.host_compiler ? "native " : "") +
                    (value["name"] ? variables.fill(value["name"]) : use.recipe + " " + use.step);
  Step made;
  if (value["script"]) {
    made = script_step(value, variables, planning);
    if (!spec_.shipped && use.where.file.filename() == spec_.file.filename()) made.origin = use.where.text();
  } else if (value["write"]) {
    made = write_step(value, variables);
  } else if (const auto root = root_of(value, variables, planning); !value["builtin"]) {
    made = compose_step("", root);
  } else {
    const bool whole = root.size() == 1 && root[0].at.empty() && root[0].from.empty();
    const auto files = whole ? root[0].step : steps_.add_numbered(compose_step("files for " + name, root));
    made = with_context(value["builtin"].where.text(), [&] {
      return builtin_step("", value["builtin"].text, parameters_of(value, variables), {{"files", files}});
    });
  }
  made.name = name;
  planning.step = steps_.add_numbered(std::move(made));
  return planned_.emplace(id, std::move(planning))->second;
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
