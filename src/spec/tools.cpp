#include "spec/tools.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "recipe/role.hpp"
#include "recipe/role_faults.hpp"
#include "spec/inputs.hpp"
#include "spec/recipe_variables.hpp"
#include "spec/sections.hpp"
#include "spec/sources.hpp"

namespace rootsmith::spec {
namespace {

// Where a spec asks for a recipe: in a section of that name, under `tools`, or as `sysroot.libc`.
enum class Way { section, tools, libc };

// What the spec asks of one recipe.
struct Request {
  std::string name;
  // With its `version`, `source` and `patches`.
  Value asked;
  Value options;
  Way way;
  // The recipe's, or that of the variant which the options choose.
  Use use;
};

class ToolsReader {
 public:
  ToolsReader(const Value& root, Spec& spec) : root_(root), spec_(spec) {}

  // The recipe's keys that say what it is. A spec's own recipe for a section may leave them to the shipped
  // one. Under `tools`, one that only borrows the steps of a compiler or a libc is a plain tool.
  const Value& role_of(const Request& request, const std::string& name) const {
    const auto& own = spec_.recipes->at(name, request.asked.where).root;
    const auto is_stated = [&](const char* key) { return own[key] && !recipe::is_all_shipped(own[key]); };
    if (is_stated("provides") || std::ranges::any_of(recipe::role_keys, is_stated)) return own;
    if (const auto shipped = Recipes::in({}); shipped->has(name))
      return request.way == Way::section ? shipped->at(name, request.asked.where).root : own;
    if (request.way != Way::tools || own["provides"].text_or("tool") == "tool") return own;
    return plain_tools_.try_emplace(name, Value{.kind = Value::Kind::map, .items = {own["options"]}})
        .first->second;
  }

  Request request(const std::string& name, const Value& asked, Way way) const {
    Request request{name, asked, asked, way};
    if (way != Way::section)
      request.options = recipe::checked_options(role_of(request, name)["options"], asked["options"], name);
    request.use = use_for(request, name);
    for (const auto& variant : role_of(request, name)["variants"].items) {
      if (!recipe::holds(variant["when"], variables_for(request))) continue;
      request.use = use_for(request, variant["recipe"].text);
      break;
    }
    return request;
  }

  void check(const Request& request, const Strings& roles) const {
    const auto& role = role_of(request, request.use.recipe);
    const auto provided = recipe::role_provided(role);
    if (std::ranges::count(roles, provided) == 0) {
      throw request.asked.where.error(
          fmt::format("the recipe {} provides a {}, and not a {}", request.name, provided, roles[0]),
          provided == "library" ? "List it under 'libraries'."
          : provided == "libc"  ? "Ask for it with 'sysroot.libc', on a target for it."
                                : "Remove it, or change its 'provides'.");
    }
    if (provided == "compiler") {
      auto section = request.asked;
      section.key = request.name;
      require_section(root_, section, "sysroot", "sysroot: {path: FOLDER}");
    }
    recipe::check_needs(role["needs"], variables_for(request), request.asked, root_);
  }

  void add(Request request) {
    const auto& role = role_of(request, request.use.recipe);
    take_from_compiler(role["beside"], request.use);
    check(request, {"tool", "compiler"});
    if (std::ranges::count(spec_.tools, request.use.recipe, &Use::recipe) > 0)
      throw request.asked.where.error("the toolchain has " + request.name + " already",
                                      "Remove it from 'tools'.");
    const auto first = spec_.tools.size();
    const auto variables = variables_for(request);
    if (!role["installs"]) install(request.use, request.asked);
    for (const auto& part : role["installs"].items) {
      if (recipe::holds(part["when"], variables)) install_part(part, request, variables);
    }
    if (role["provides"].text == "compiler") add_compiler(request, first);
    const auto& adds = role["adds"];
    for (const auto& [name, text] : variables.expand_map(adds["environment"]))
      spec_.added.environment[name] = text;
    append(spec_.added.target_files, variables.expand(adds["target_files"]));
    append(spec_.added.allow_functions, variables.expand(adds["allow_functions"]));
    for (const auto& step : variables.expand(adds["checks"]))
      add_inputs(spec_.added.checks.emplace_back(request.use.at_step(step)), request.asked, spec_);
    if (const auto& locks = adds["dependencies"]) {
      const auto check = request.use.at_step(locks["check"].text);
      spec_.added.dependencies.push_back({locks["format"].text, variables.expand(locks["projects"]), check});
      add_inputs(check, request.asked, spec_);
    }
  }

  void check_suits_target(const Use& use, const Value& asked) const {
    const auto& recipe = spec_.recipes->at(use.recipe, use.where);
    const auto& oldest = recipe.root["oldest_glibc"].text;
    if (const auto& glibc = root_["target"]["glibc"]; glibc && compare_versions(glibc.text, oldest) < 0) {
      throw glibc.where.error(fmt::format("the runtime libraries of {} need glibc {}, and the target has {}",
                                          use.recipe, oldest, glibc.text),
                              "Raise target.glibc, or do without it.");
    }
    const auto& cpu = root_["target"]["cpu"];
    check_runs_on_cpu(recipe, use, *spec_.target);
    check_knows_cpu(recipe, use.version(), *spec_.target, (cpu ? cpu : asked["version"]).where);
  }

 private:
  Use use_for(const Request& request, const std::string& name) const {
    const auto& role = role_of(request, name);
    auto use = use_of(spec_, name, request.asked, role["options"], request.options);
    take_from_compiler(role["beside"], use);
    for (const auto& setting : request.asked["settings"].items) {
      for (const auto& option : role["options"].items) {
        if (option["of"] && recipe::variable_of_option(option) == setting.key)
          recipe::check_among(setting, option["of"].texts(), setting.key);
      }
      use.settings[setting.key] = setting.texts();
    }
    return use;
  }

  void take_from_compiler(const Value& wanted, Use& use) const {
    if (!wanted) return;
    auto known = spec_.has_compiler() ? variables_of(spec_, spec_.compilers[0].tool) : Variables();
    use.settings["BESIDE"] = {spec_.has_compiler() ? spec_.compilers[0].family : "nothing"};
    for (const auto& each : wanted.items)
      use.settings[each.key] = spec_.has_compiler() ? known[each.key] : each.texts();
  }

  Variables variables_for(const Request& request) const {
    auto variables = variables_of(spec_, request.use);
    for (const auto& usual : role_of(request, request.use.recipe)["variables"].items) {
      if (!variables.contains(usual.key)) variables[usual.key] = usual.texts();
    }
    variables.update({{"SECTIONS", root_.keys()}, {"GIVEN", {}}});
    for (const auto& entry : request.asked.items) {
      if (entry.kind == Value::Kind::text || !entry.items.empty()) variables["GIVEN"].push_back(entry.key);
    }
    return variables;
  }

  void install_part(const Value& part, const Request& request, const Variables& variables) {
    for (const auto& text : variables.expand(part["use"].text, part.where)) {
      const recipe::Reference reference(text);
      auto use = request.use.at_step(reference.step);
      if (!reference.recipe.empty()) {
        // It takes the same version, so that the two agree, unless the recipe names one.
        const auto& own = spec_.recipes->at(use.recipe, use.where).root;
        const auto& named = own["versions"][use.version()]["needs"][reference.recipe];
        if (named) use.settings["VERSION"] = {named.text};
        use.recipe = reference.recipe;
        use.section = spec_.recipes->at(use.recipe, part.where).section();
      }
      const auto& each = part["each"];
      if (!each) install(use, request.asked);
      for (const auto& word : each ? variables.words(each.text, each.where) : Strings()) {
        use.settings[each.text] = {word};
        install(use, request.asked);
      }
    }
  }

  void install(const Use& use, const Value& asked) {
    // Its own choice of version wins over that of a recipe which names it.
    if (std::ranges::count(spec_.tools, use.recipe, &Use::recipe) == 0) {
      spec_.named_uses[use.recipe] = use;
      spec_.sources.erase(use.section);
    }
    add_inputs(use, asked, spec_);
    check_suits_target(use, asked);
    spec_.tools.push_back(use);
  }

  void add_compiler(const Request& request, std::size_t place) {
    if (place == spec_.tools.size())
      throw request.asked.where.error(request.name + " provides a compiler, and installs nothing",
                                      "The first of its 'installs' must be the compiler.");
    const auto& tool = spec_.tools[place];
    if (request.way != Way::section)
      recipe::check_compiler(spec_.recipes->at(tool.recipe, tool.where).root, variables_of(spec_, tool));
    spec_.compilers.push_back(
        {tool.section, request.use.version(), tool, spec_.has_compiler() ? "-" + tool.section : ""});
  }

  const Value& root_;
  Spec& spec_;
  mutable std::map<std::string, Value> plain_tools_;
};

}  // namespace

void read_tools(const Value& root, Spec& spec) {
  ToolsReader reader(root, spec);
  std::vector<Request> requests;
  for (const auto& tool : spellings::tools) {
    if (root[tool.key]) requests.push_back(reader.request(tool.key, root[tool.key], Way::section));
  }
  for (const auto& tool : root["tools"].items)
    requests.push_back(reader.request(tool["name"].text, tool, Way::tools));
  Strings replaced;
  for (const auto& request : requests)
    append(replaced, reader.role_of(request, request.use.recipe)["replaces"].texts());
  for (const auto& request : requests) {
    if (request.way != Way::section || std::ranges::count(replaced, request.name) == 0) reader.add(request);
  }
}

Value asked_libc(const Value& sysroot, const target::Libc& libc) {
  auto version = sysroot[libc.name];
  if (!version) return sysroot["libc"];
  version.key = "version";
  return {.kind = Value::Kind::map, .where = version.where, .items = {version}};
}

void read_libc(const Value& root, const target::Table& targets, Spec& spec) {
  if (!spec.target) return;
  const auto& section = root["sysroot"];
  const auto& libc = spec.target->architecture->libc;
  for (const auto& other : targets.libcs()) {
    if (!section[other.name] || other.name == libc.name) continue;
    throw section[other.name].where.error(
        fmt::format("sysroot.{0} needs a target for {0}, and not {1}", other.name, spec.target->triple),
        fmt::format("For example: target: {{triple: aarch64-linux-{}}}", other.system));
  }
  if (const auto& floor = root["target"]["glibc"]; floor && !libc.is_usual)
    throw floor.where.error(fmt::format("a target for {} has no glibc", libc.name), "Set 'glibc: null'.");
  const auto asked = asked_libc(section, libc);
  if (!asked && section && !libc.is_usual) {
    const auto* key = target::Table::shipped().find_libc(libc.name) != nullptr ? libc.name.c_str() : "libc";
    throw section.where.error(fmt::format("a target for {} needs 'sysroot.{}'", libc.name, key),
                              fmt::format("For example: sysroot: {{{}: {}}}", key,
                                          spec.recipes->at(libc.name, section.where).whole_version("")));
  }
  if (!asked) return;
  const ToolsReader reader(root, spec);
  const auto request = reader.request(libc.name, asked, section[libc.name] ? Way::section : Way::libc);
  reader.check(request, {"libc"});
  reader.check_suits_target(request.use, asked);
  for (const auto* step : {"headers", "install"}) add_inputs(request.use.at_step(step), asked, spec);
  spec.sysroot->built = request.use;
}

}  // namespace rootsmith::spec
