#include "spec/target_name.hpp"

#include <fmt/format.h>

#include "base/documents.hpp"
#include "recipe/role.hpp"
#include "spec/recipe_variables.hpp"
#include "spec/shipped.hpp"
#include "spec/sources.hpp"
#include "spec/target_sections.hpp"
#include "target/machine_name.hpp"
#include "target/name.hpp"
#include "yaml/suggest.hpp"

namespace rootsmith::spec {
namespace {

// Where a name gives no version: the oldest that most people still ship for.
constexpr auto usual_glibc = "2.17";

bool is_older(const std::string& left, const std::string& right) { return compare_versions(left, right) < 0; }

// The real sysroot of that glibc; else one to derive it from; else the newest older one, whose programs run
// there too.
std::string sysroot_version(const target::Target& target) {
  const auto& port = *target.architecture;
  if (port.sysroots.contains(target.glibc)) return target.glibc;
  for (const auto& base : port.derivation_bases) {
    if (is_older(target.glibc, base) && target::can_derive_glibc(base, target.glibc)) return base;
  }
  auto older = real_glibc_versions(port);
  std::erase_if(older, [&](const auto& version) { return is_older(target.glibc, version); });
  if (!older.empty()) return older.back();
  throw UsageError(fmt::format("there is no sysroot with glibc {} for {}", target.glibc, port.name),
                   "Write a spec with a 'sysroot' section of your own.");
}

Value glibc_sysroot(const target::Target& target) {
  const auto version = sysroot_version(target);
  const bool derived = is_older(target.glibc, version);
  const auto file = shipped_file("sysroots/" + target.architecture->sysroots.at(version) + ".yaml");
  auto variables = target_variables(target, {file, 1});
  variables.update({{"SYSROOT_GLIBC", {version}}, {"IS_REAL", {derived ? "false" : "true"}}});
  auto part = yaml::parse_yaml(variables.fill(read_file(file), {file, 1}), file);
  auto& origin = part.find("description")->text;
  origin = derived ? fmt::format("glibc {} derived from the {} of {}", target.glibc, version, origin)
                   : fmt::format("glibc {} from {}", version, origin);
  if (derived)
    part.find("sysroot")->items.push_back(
        {.kind = Value::Kind::text, .key = "derive_glibc", .where = part.where, .text = "true"});
  return part;
}

const Recipe& shipped_recipe(const std::string& name) { return Recipes::in({})->at(name, {}); }

const Value& named_compilers() {
  static const auto table = yaml::read_yaml(shipped_path("recipes/compilers/names.yaml"));
  return table;
}

Json filled(const Value& value, const Variables& variables) {
  if (value.kind == Value::Kind::text) return variables.fill(value);
  if (value.kind == Value::Kind::list) return variables.expand(value);
  Json map;
  for (const auto& entry : value.items) map[entry.key] = filled(entry, variables);
  return map;
}

// As "FAMILY-VERSION", each with the sections that it stands for. The default comes first.
std::vector<std::pair<std::string, Json>> offers_for(const target::Target& target) {
  Variables variables;
  for (const auto& fallback : named_compilers()["defaults"].items) variables[fallback.key] = fallback.texts();
  variables.update(target_variables(target, {}));
  std::vector<std::pair<std::string, Json>> offers;
  for (const auto& row : named_compilers()["compilers"].items) {
    if (!recipe::holds(row["when"], variables)) continue;
    const auto& recipe = shipped_recipe(row["recipe"].text);
    auto versions =
        row["versions"].kind == Value::Kind::list ? variables.expand(row["versions"]) : recipe.versions();
    if (row["newest_first"]) std::ranges::reverse(versions);
    for (const auto& version : versions) {
      const auto name = row["family"].text + "-" + version;
      if (!knows_cpu(recipe, version, target) ||
          std::ranges::count(offers, name, &std::pair<std::string, Json>::first) > 0)
        continue;
      variables.update({{"VERSION", {version}},
                        {"NEEDED", {recipe.root["versions"][version]["needs"][row["needed"].text].text}}});
      offers.emplace_back(name, filled(row["spec"], variables));
    }
  }
  return offers;
}

Value built_sysroot(const target::Libc& libc, const fs::path& file) {
  return yaml::parse_yaml(fmt::format("description: {0} {1} from source\nsysroot: {{{0}: {1}}}", libc.name,
                                      shipped_recipe(libc.name).whole_version("")),
                          file);
}

std::string glibc_for(const target::Name& name) {
  const auto& port = *name.target.architecture;
  auto glibc = name.system != nullptr ? require_port(*name.system, port).target.glibc : name.target.glibc;
  if (glibc.empty()) {
    const auto real = real_glibc_versions(port);
    glibc = std::max<std::string>(usual_glibc, port.oldest_glibc, is_older);
    if (!real.empty()) glibc = std::min(glibc, real.back(), is_older);
  }
  if (glibc.starts_with("2.") && !is_older(glibc, port.oldest_glibc)) return glibc;
  throw UsageError(fmt::format("{}: there is no toolchain for glibc {} on {}", name.text, glibc, port.name),
                   fmt::format("The oldest is {}.{}.", port.short_triple(), port.oldest_glibc));
}

}  // namespace

Strings real_glibc_versions(const target::Architecture& port) {
  Strings versions;
  for (const auto& entry : port.sysroots) versions.push_back(entry.first);
  std::ranges::sort(versions, is_older);
  return versions;
}

Strings compilers_for(const target::Target& target) {
  Strings all;
  for (const auto& offer : offers_for(target)) all.push_back(offer.first);
  return all;
}

std::pair<std::string, std::string> split_compiler(const std::string& text) {
  const auto colon = text.rfind(':');
  if (colon == std::string::npos || colon + 1 == text.size()) return {text, ""};
  const auto before = text.substr(0, colon);
  const auto last = lower_case(text.substr(colon + 1));
  const auto is_named = [&](const Value& row) { return last.starts_with(row["family"].text); };
  // Any other word is an image's tag, unless a machine comes before it.
  const auto machine = before.substr(before.rfind('/') + 1);
  if (std::ranges::any_of(named_compilers()["compilers"].items, is_named) ||
      target::find_machine(machine.substr(0, machine.find('.')), target::Table::shipped()))
    return {before, last};
  return {text, ""};
}

std::optional<TargetName> TargetName::parse(const std::string& text) {
  const auto [bare, compiler] = split_compiler(text);
  const auto& targets = target::Table::shipped();
  const auto read = target::Name::read(bare, targets);
  if (!read) return std::nullopt;
  const auto name = read->with_machine(targets);
  const auto& port = *name.target.architecture;
  auto target = baseline(port);
  target.triple = name.target.triple;
  if (has_level(port, name.target.cpu)) target.cpu = name.target.cpu;
  if (!name.target.fpu.empty()) target.fpu = name.target.fpu;
  if (port.libc.is_usual) target.glibc = glibc_for(name);
  return TargetName{replace_all(name.text, "/", "-"), target, compiler,
                    name.system != nullptr ? name.system_entry() : "", name.text};
}

std::string chosen_compiler(const TargetName& name) {
  const auto all = compilers_for(name.target);
  const auto asked = lower_case(name.compiler);
  for (const auto& compiler : all) {
    if (asked.empty() || compiler == asked || compiler.starts_with(asked + "-") ||
        compiler.starts_with(asked + "."))
      return compiler;
  }
  throw UsageError(fmt::format("{}: there is no compiler '{}' for this target", name.name, asked),
                   yaml::suggest(asked, all));
}

std::string locked_compiler(const fs::path& lock_file) {
  if (!fs::is_regular_file(lock_file)) return "";
  // A damaged lock is not reported here, but when it is read for its pins.
  const auto lock = try_parse_json(read_document(lock_file));
  for (const auto& row : named_compilers()["compilers"].items) {
    const auto& family = row["family"].text;
    const Json::json_pointer packages("/sections/" + family + "/packages");
    if (!lock.contains(packages)) continue;
    for (const auto& package : lock[packages]) {
      if (!package.is_object() || !package.value("name", "").starts_with(family)) continue;
      const auto version = package.value("version", "");
      return family + "-" + version.substr(0, version.find_first_not_of("0123456789."));
    }
  }
  return "";
}

std::string compiler_of_lock(const TargetName& name, const fs::path& lock_file) {
  const auto locked = locked_compiler(lock_file);
  if (locked.empty()) return "";
  const auto all = compilers_for(name.target);
  // A package may be another point release than its recipe, as Clang 22.1.0 is for LLVM 22.1.8.
  for (auto end = locked.size(); end != std::string::npos; end = locked.rfind('.', end - 1)) {
    for (const auto& compiler : all) {
      if ((compiler + ".").starts_with(locked.substr(0, end) + ".")) return compiler;
    }
  }
  throw UsageError(
      fmt::format("{}: it pins {}, which {} cannot have", lock_file.string(), locked, name.text),
      fmt::format("Delete it, or write {}:COMPILER with one of {}.", name.text, join(all, ", ")));
}

Value spec_of(const TargetName& name) {
  const auto& target = name.target;
  const auto file = shipped_file(".") / name.name;
  const auto& libc = target.architecture->libc;
  auto sysroot = libc.is_usual ? glibc_sysroot(target) : built_sysroot(libc, file);
  const auto offers = offers_for(target);
  auto document =
      std::ranges::find(offers, chosen_compiler(name), &std::pair<std::string, Json>::first)->second;
  document["description"] =
      sysroot["description"].text + ", and " + document["description"].get<std::string>();
  document.update({{"schema", 1}, {"name", name.name}, {"target", {{"triple", target.triple}}}});
  if (libc.is_usual) document["target"]["glibc"] = target.glibc;
  if (!name.system.empty()) document["target"]["systems"] = {name.system};
  if (const auto& cpu = target.architecture->cpu_of_names; !cpu.empty()) document["target"]["cpu"] = cpu;
  const auto oldest = baseline(*target.architecture);
  if (target.cpu != oldest.cpu) document["target"]["cpu"] = target.cpu;
  if (target.fpu != oldest.fpu) document["target"]["fpu"] = target.fpu;
  if (const auto& part = sysroot["extends"]) document["extends"].push_back(part.text);
  document["extends"].push_back("../images/ci.yaml");
  auto root = yaml::parse_yaml(document.dump(), file);
  root.items.push_back(sysroot["sysroot"]);
  return root;
}

}  // namespace rootsmith::spec
