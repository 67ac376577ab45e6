#include "spec/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "recipe/role.hpp"
#include "spec/extends.hpp"
#include "spec/package_set.hpp"
#include "spec/recipe_variables.hpp"
#include "spec/shipped.hpp"
#include "spec/sources.hpp"
#include "target/machine_name.hpp"
#include "target/table.hpp"

namespace rootsmith::spec {
namespace {

constexpr auto build_root_section = "build-root";

PackageSet read_build_root(const Value& own, const target::Architecture& builder) {
  const auto merged = read_with_extends({own ? own.file : shipped_file(default_build_root)});
  if (!merged.rows.empty()) throw own.where.error("a build root cannot have a matrix");
  const auto& rootfs = merged.root["rootfs"];
  const auto machine = target::find_machine(rootfs["arch"].text_or(builder.triple), target::Table::shipped());
  if (!rootfs || (rootfs["arch"] && (!machine || machine->architecture->triple != builder.triple)))
    throw merged.root.where.error(
        fmt::format("a build root needs a 'rootfs' section for {}", builder.debian));
  auto set = read_package_set(rootfs, builder);
  set.is_held = true;
  return set;
}

// These two let `check` find a misspelt variable or a missing file, which otherwise only planning would.
void check_variables(const Value& value, const Variables& variables) {
  variables.fill(value);
  for (const auto& item : value.items) check_variables(item, variables);
}

void check_files(const Value& step, const Variables& variables) {
  auto files = step["files"].items;
  files.push_back(step["script"]);
  for (const auto& written : step["write"].items) files.push_back(written["template"]);
  for (const auto& file : files) {
    if (file) recipe::recipe_file(file, variables.fill(file));
  }
}

// Follows the references of a step's root.
class InputWalk {
 public:
  explicit InputWalk(Spec& spec) : spec_(spec) {}

  void visit(const Use& use, const Value& asked) {
    const auto& recipe = spec_.recipes->at(use.recipe, use.where);
    const auto& step = recipe.step(use.step, use.where);
    const auto name = use.recipe + "." + use.step;
    if (std::ranges::count(open_, name) > 0) {
      throw use.where.error(fmt::format("steps make a cycle: {} -> {}", join(open_, " -> "), name),
                            "Take one out of the other's root.");
    }
    if (!seen_.insert(name).second) return;
    const auto variables = variables_of(spec_, use);
    check_variables(step, variables);
    check_files(step, variables);
    open_.push_back(name);
    for (const auto& part : step["root"].items) {
      const recipe::Reference reference(part["use"].text);
      if (reference.kind == recipe::Reference::Kind::source) add_source(recipe, use, asked);
      if (reference.kind == recipe::Reference::Kind::packages) add_packages(recipe, use);
      if (reference.kind == recipe::Reference::Kind::runner) spec_.runs_target_programs = true;
      if (reference.kind != recipe::Reference::Kind::step) continue;
      auto next = reference.recipe.empty() ? use : named_use(reference.recipe, recipe, use, part.where);
      next.step = reference.step;
      next.where = part.where;
      visit(next, reference.recipe.empty() ? asked : Value{.where = part.where});
    }
    open_.pop_back();
  }

 private:
  const Use& named_use(const std::string& name, const Recipe& user, const Use& use, const Location& where) {
    if (const auto found = spec_.named_uses.find(name); found != spec_.named_uses.end()) return found->second;
    auto version = nearest_version(user, use.version())["needs"][name];
    version.key = "version";
    return spec_.named_uses[name] = use_of(spec_, name, {.where = where, .items = {version}});
  }

  void add_source(const Recipe& recipe, const Use& use, const Value& asked) {
    if (spec_.sources.contains(use.section) || spec_.checkouts.contains(use.section)) return;
    spec_.sources[use.section] = source_of(*spec_.recipes, recipe, use.version(), asked);
    add_origin(recipe, use);
  }

  void add_packages(const Recipe& recipe, const Use& use) {
    // The spec, and not the recipe, says what these are.
    if (use.section == build_root_section || spec_.package_sets.contains(use.section)) return;
    const auto& section = recipe.root["packages"];
    if (!section)
      throw recipe.root.where.error("a step uses 'packages', and the recipe has none", "Add them.");
    const auto variables = variables_of(spec_, use);
    const auto* machine = section["for_target"].flag_or(false) ? spec_.target->architecture : spec_.builder;
    auto& set = spec_.package_sets[use.section] = read_package_set(section, *machine);
    set.packages = variables.expand(section["packages"]);
    set.is_held = section["held"].flag_or(false);
    set.is_optional = set.packages.empty();
    if (const auto& earlier = section["supersedes"]) {
      set.superseded = std::make_shared<PackageSet>(
          read_package_set(spec_.recipes->at(earlier.text, earlier.where).root["packages"], *machine));
    }
    set.include = variables.expand(section["include"]);
    set.exclude = variables.expand(section["exclude"]);
    set.unpack_only_included = section["unpack_only_included"].flag_or(false);
    set.unpack_without_debug_data = variables.expand(section["unpack_without_debug_data"]);
    set.prefix = section["prefix"].text_or("/");
    // A version that cannot be locked is the spec's to correct.
    if (!use.version().empty()) set.where = spec_.named_uses.at(use.recipe).where;
    add_origin(recipe, use);
  }

  void add_origin(const Recipe& recipe, const Use& use) {
    const auto& root = recipe.root;
    spec_.origins[use.section] = {
        .licence = root["licence"].text, .cpes = root["cpe"].texts(), .linked = root["linked"].texts()};
  }

  Spec& spec_;
  Strings open_;
  std::set<std::string> seen_;
};

}  // namespace

Use use_of(const Spec& spec, const std::string& name, const Value& asked, const Value& options,
           const Value& given) {
  const auto& recipe = spec.recipes->at(name, asked.where);
  const auto& typed = asked["version"].text;
  const auto version = asked["source"] ? typed : recipe.whole_version(typed);
  Use use{.recipe = name, .section = recipe.section(), .where = asked.where};
  if (options)
    use.settings = recipe::option_variables(options, given,
                                            target_variables(spec.target.value_or(spec.host), asked.where));
  use.settings.update(
      {{"VERSION", word_or_none(version)}, {"MAJOR", word_or_none(version.substr(0, version.find('.')))}});
  if (asked["configure"] || !use.settings.contains("CONFIGURE"))
    use.settings["CONFIGURE"] = asked["configure"].texts();
  return use;
}

Use use_of(const Spec& spec, const std::string& name, const Value& asked) {
  return use_of(spec, name, asked, spec.recipes->at(name, asked.where).root["options"], {});
}

void add_inputs(const Use& use, const Value& asked, Spec& spec) {
  spec.named_uses.emplace(use.recipe, use);
  InputWalk(spec).visit(use, asked);
}

void add_sandbox_inputs(const Value& root, Spec& spec) {
  const Value unasked{.where = root.where};
  // Nothing runs in a configured rootfs's build root, but every lock of schema 1 has one.
  if (spec.has_toolchain() || (spec.sysroot && spec.sysroot->built) ||
      (spec.rootfs && spec.rootfs->configure) || spec.package_sets.contains("build-packagers")) {
    spec.package_sets[build_root_section] = read_build_root(root["build_root"], *spec.builder);
    add_inputs(use_of(spec, build_root_section, unasked), unasked, spec);
  }
  const auto emulated = emulated_architectures(spec);
  if (emulated.empty()) return;
  // One QEMU serves them all: the one that an architecture names, else the usual one.
  std::string recipe = "emulator";
  for (const auto* architecture : emulated) {
    if (!architecture->qemu_recipe.empty()) recipe = architecture->qemu_recipe;
  }
  if (const auto& role = spec.recipes->at(recipe, root.where).root["provides"]; role && role.text != "runner")
    throw role.where.error(fmt::format("a target's qemu.recipe names {}, which provides no runner", recipe));
  add_inputs(spec.named_uses["emulator"] = use_of(spec, recipe, unasked), unasked, spec);
}

}  // namespace rootsmith::spec
