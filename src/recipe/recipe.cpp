#include "recipe/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/pattern.hpp"
#include "recipe/role_faults.hpp"
#include "recipe/schema.hpp"
#include "yaml/overlay.hpp"
#include "yaml/suggest.hpp"
#include "yaml/validate.hpp"

namespace rootsmith::recipe {
namespace {

void check_step(const Value& step) {
  if (int{bool(step["script"])} + int{bool(step["builtin"])} + int{bool(step["write"])} > 1)
    throw step.where.error("a step has at most one of 'script', 'builtin' and 'write'",
                           "Make two steps of it.");
  if (bool(step["write"]) == bool(step["root"]))
    throw step.where.error("a step needs either 'root' or 'write'", "For example: root: [build-root]");
}

// Collects the variables that a value and its templates read, and those that it defines.
void add_mentioned(const Value& value, std::set<std::string>& names) {
  static const Pattern variable("^[A-Z][A-Z0-9_]*");
  const auto file = value.where.file.parent_path() / value.text;
  const bool is_template = value.key == "template" && fs::is_regular_file(file);
  for (const auto& piece : split(value.key + "@" + (is_template ? read_file(file) : value.text), '@')) {
    if (const auto found = variable.groups(piece); !found.empty()) names.insert(found[0]);
  }
  for (const auto& item : value.items) add_mentioned(item, names);
}

bool is_all_below(const Value& value, const std::string& folder) {
  if (value.items.empty()) return value.where.file.string().starts_with(folder);
  return std::ranges::all_of(value.items, [&](const Value& item) { return is_all_below(item, folder); });
}

}  // namespace

bool is_all_shipped(const Value& value) { return is_all_below(value, shipped_path("recipes") / ""); }

FilesByName files_named(const std::string& file, const std::vector<fs::path>& folders) {
  FilesByName found;
  const auto take = [&](const fs::path& folder) {
    std::error_code unreadable;
    if (fs::exists(folder / file, unreadable)) found[folder.filename()].push_back(folder / file);
  };
  for (const auto& folder : folders) {
    std::set<fs::path> groups;
    for (const auto& item : fs::directory_iterator(folder)) {
      std::error_code unreadable;
      take(item);
      if (item.is_directory(unreadable) && !fs::exists(item.path() / "recipe.yaml", unreadable))
        groups.insert(item);
    }
    for (const auto& group : groups) {
      std::error_code unreadable;
      for (const auto& item : fs::directory_iterator(group, unreadable)) take(item);
    }
  }
  return found;
}

void Recipe::require_reads(const Value& setting) const {
  std::set<std::string> names;
  add_mentioned(root, names);
  if (names.contains(setting.key) || root["provides"].text == "compiler") return;
  throw setting.where.error(fmt::format("the recipe {} reads no variable {}", name, setting.key),
                            yaml::suggest(setting.key, {names.begin(), names.end()}));
}

const Value& Recipe::step(const std::string& step_name, const Location& asked) const {
  if (const auto& found = root["steps"][step_name]) return found;
  throw asked.error(fmt::format("the recipe {} has no step '{}'", name, step_name),
                    yaml::suggest(step_name, root["steps"].keys()));
}

Strings Recipe::versions() const {
  auto all = root["versions"].keys();
  std::ranges::sort(all,
                    [](const auto& left, const auto& right) { return compare_versions(left, right) < 0; });
  return all;
}

std::string Recipe::whole_version(const std::string& given) const {
  auto whole = given;
  for (const auto& entry : root["versions"].items) {
    if (entry.key == given) return given;
    if ((given.empty() || entry.key.starts_with(given + ".")) && compare_versions(entry.key, whole) > 0)
      whole = entry.key;
  }
  return whole;
}

Variables Recipe::complete(Variables variables) const {
  for (const auto& variable : root["variables"].items) {
    if (variables.contains(variable.key)) continue;
    auto words = variables.expand(variable);
    variables[variable.key] = std::move(words);
  }
  for (const auto& choice : root["choices"].items) {
    const auto chosen = variables.words(choice.key, choice.where);
    // Each variable that a choice can add to is defined, whatever is chosen.
    for (const auto& option : choice.items) {
      for (const auto& addition : option.items) variables[addition.key];
    }
    for (const auto& word : chosen) {
      for (const auto& addition : choice[word].items)
        append(variables[addition.key], variables.expand(addition));
    }
  }
  return variables;
}

fs::path recipe_file(const Value& value, const std::string& text) {
  for (const auto& file : {value.where.file.parent_path() / text, shipped_data() / "recipes" / text}) {
    if (fs::is_regular_file(file)) return fs::canonical(file);
  }
  throw value.where.error("'" + text + "' is not a file", "A path is relative to the recipe that gives it.");
}

Recipes::Recipes(std::vector<fs::path> folders) {
  folders.push_back(shipped_path("recipes"));
  files_ = files_named("recipe.yaml", folders);
}

std::shared_ptr<const Recipes> Recipes::in(const std::vector<fs::path>& folders) {
  if (!folders.empty()) return std::shared_ptr<const Recipes>(new Recipes(folders));
  static const std::shared_ptr<const Recipes> shipped(new Recipes({}));
  return shipped;
}

// `open` lists the files that are being read. They are skipped, so that a recipe can extend the shipped one
// of its own name.
Value Recipes::read(const std::string& name, const Location& asked, std::vector<fs::path> open) const {
  for (const auto& file : files_.contains(name) ? files_.at(name) : std::vector<fs::path>()) {
    if (std::ranges::count(open, file) > 0) continue;
    auto own = yaml::read_yaml(file);
    validate(own, recipe_schema());
    open.push_back(file);
    const auto& base = own["extends"];
    auto merged = base ? read(base.text, base.where, open) : Value();
    // A shipped recipe is written for its shipped base. It ignores a user's unrelated recipe of that name.
    if (base && is_all_shipped(base) && std::ranges::none_of(merged.items, is_all_shipped))
      merged = in({})->read(base.text, base.where, {});
    overlay(merged, own, recipe_schema());
    return merged;
  }
  Strings known;
  for (const auto& each : files_) known.push_back(each.first);
  throw asked.error("there is no recipe '" + name + "'",
                    yaml::suggest(name, known) + " A spec's 'recipes' adds folders of your own.");
}

const Recipe& Recipes::at(const std::string& name, const Location& asked) const {
  if (const auto found = read_.find(name); found != read_.end()) return found->second;
  Recipe recipe{name, read(name, asked, {})};
  check_complete(recipe.root, recipe_schema());
  std::ranges::for_each(recipe.root["steps"].items, check_step);
  check_role(recipe.root);
  return read_[name] = std::move(recipe);
}

std::vector<const Recipe*> Recipes::libraries() const {
  std::vector<const Recipe*> found;
  for (const auto& each : files_) {
    if (const auto& recipe = at(each.first, {}); recipe.root["library"]) found.push_back(&recipe);
  }
  return found;
}

Reference::Reference(const std::string& text) {
  static const std::map<std::string, Kind> provided{{"source", Kind::source},
                                                    {"packages", Kind::packages},
                                                    {"libc", Kind::libc},
                                                    {"toolchain", Kind::toolchain},
                                                    {"host-compiler", Kind::host_compiler},
                                                    {"collected", Kind::collected},
                                                    {"libc-headers", Kind::libc_headers},
                                                    {"runner", Kind::runner}};
  if (const auto found = provided.find(text); found != provided.end()) {
    kind = found->second;
    return;
  }
  const auto dot = text.find('.');
  recipe = text.substr(0, dot);
  if (dot != text.npos) step = text.substr(dot + 1);
}

}  // namespace rootsmith::recipe
