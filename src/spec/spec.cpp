#include "spec/spec.hpp"

#include <fmt/format.h>

#include "base/secrets.hpp"
#include "spec/credentials.hpp"
#include "spec/extends.hpp"
#include "spec/inputs.hpp"
#include "spec/print.hpp"
#include "spec/schema.hpp"
#include "spec/sections.hpp"
#include "spec/shipped.hpp"
#include "spec/target_sections.hpp"
#include "yaml/validate.hpp"

namespace rootsmith::spec {
namespace {

// Each builder pins its own tools, so two kinds of machine can share a folder. x86-64 has the plain name.
fs::path lock_for(std::string_view builder, fs::path lock_file) {
  const std::string machine(builder.substr(0, builder.find('-')));
  return machine == "x86_64" ? lock_file : lock_file.replace_extension(machine + ".lock");
}

void require_settings_read(const Value& root, const Recipes& recipes) {
  for (const auto& tool : root["tools"].items) {
    for (const auto& setting : tool["settings"].items)
      recipes.at(tool["name"].text, tool.where).require_reads(setting);
  }
}

// Fills in a spec that so far only says which file it is from. `is_new` is false if a manifest recorded it.
Spec read_spec(Spec spec, Merged merged, bool is_new = true) {
  auto& root = merged.root;
  if (is_new) withhold_credentials(root);
  const auto recipe_folders = folders_in(root["recipes"]);
  const auto targets = root["targets"] || root["recipes"]
                           ? target::Table(folders_in(root["targets"]), recipe_folders)
                           : target::Table::shipped();
  normalize_architectures(root, targets);
  spec.name = root["name"].text;
  spec.description = trim(root["description"].text);
  spec.document = to_json(root, spec.file.parent_path());
  if (is_new)
    secrets::require_none_in(spec.document.dump(-1, ' ', false, Json::error_handler_t::replace),
                             spec.file.string() + ": its manifest");
  if (spec.name.empty()) return spec;
  spec.base_name = merged.base_name;

  if (!root["schema"]) throw root.where.error("the spec lacks the key 'schema'", "Add the line 'schema: 1'.");
  check_complete(root, spec_schema());
  spec.builder = &read_builder(root["builder"], targets);
  spec.recipes = Recipes::in(recipe_folders);
  read_sections(root, targets, spec);
  // A stored manifest may have settings that do nothing.
  if (is_new) require_settings_read(root, *spec.recipes);

  const auto lock_file = merged.rows.empty() ? fs::path(spec.file).replace_extension(".lock")
                                             : spec.file.parent_path() / (spec.name + ".lock");
  spec.lock_file = lock_for(spec.builder->triple, lock_file);
  for (const auto& inherited : merged.inherited_locks)
    spec.inherited_locks.push_back(lock_for(spec.builder->triple, inherited));
  // The target's packages and all sources are the same for every builder.
  if (spec.lock_file != lock_file) {
    spec.inherited_locks.push_back(lock_file);
    spec.inherited_locks.insert(spec.inherited_locks.end(), merged.inherited_locks.begin(),
                                merged.inherited_locks.end());
  }
  spec.own_files = merged.files;
  for (const auto& file : merged.files)
    spec.lock_starts.push_back(fs::path(file).replace_extension().concat("."));
  spec.lock_starts.insert(spec.lock_starts.end(), merged.row_locks.begin(), merged.row_locks.end());
  for (const auto* shipped : spellings::reference_locks) {
    if (const auto file = shipped_file(shipped); file != spec.lock_file) spec.inherited_locks.push_back(file);
  }
  return spec;
}

Spec load_target(const std::string& typed, const fs::path& file, TargetName target) {
  const auto lock_file = lock_for(target::own_triple, fs::current_path() / (target.name + ".lock"));
  if (target.compiler.empty()) target.compiler = compiler_of_lock(target, lock_file);
  auto spec = read_spec({.file = file, .shipped = true, .is_target_name = true, .address = typed},
                        read_with_extends({file, "", target}));
  spec.lock_file = lock_file;
  return spec;
}

Spec only_one(std::vector<Spec> specs, const std::string& path_or_name) {
  if (specs.size() == 1) return std::move(specs.front());
  throw UsageError(fmt::format("{} is a matrix of {} specs, and this takes one", path_or_name, specs.size()),
                   "Name a row, as in " + specs.front().address + ".");
}

}  // namespace

std::vector<Spec> load_all(const std::string& path_or_name) {
  const auto [found, row, target] = find_spec(path_or_name, fs::current_path());
  if (target) return {load_target(path_or_name, found, *target)};
  const auto typed =
      row.empty() ? path_or_name : path_or_name.substr(0, path_or_name.size() - row.size() - 1);
  std::error_code unreadable;
  Spec spec{.shipped = !fs::is_regular_file(typed, unreadable), .address = path_or_name};
  // Messages name the file as it was typed.
  auto file = spec.shipped ? found : fs::path(typed);
  // A link stands for its target, unless it has been given a lock of its own.
  if (fs::is_symlink(file) && !fs::exists(fs::path(file).replace_extension(".lock")))
    file = fs::canonical(file);
  spec.file = fs::canonical(fs::absolute(file).parent_path()) / file.filename();

  SpecFiles files;
  const auto merged = read_with_extends({file, row}, files);
  if (!row.empty() || merged.rows.empty()) return {read_spec(spec, merged)};
  std::vector<Spec> specs;
  for (const auto& each : merged.rows) {
    spec.address = path_or_name + ":" + each;
    specs.push_back(read_spec(spec, read_with_extends({file, each}, files)));
  }
  return specs;
}

std::vector<Spec> load_all_named(const std::string& path_or_name) {
  auto specs = load_all(path_or_name);
  const auto& first = specs.front();
  if (!first.name.empty()) return specs;
  throw Location{first.shipped ? first.file : fs::path(path_or_name), 1}.error(
      "the spec lacks the key 'name'", "Add one. A file with no name can only be extended.");
}

Spec load_as_recorded(const fs::path& file) {
  return read_spec({.file = file}, read_with_extends({file}), false);
}

Spec load(const std::string& path_or_name) { return only_one(load_all(path_or_name), path_or_name); }

Spec load_named(const std::string& path_or_name) {
  return only_one(load_all_named(path_or_name), path_or_name);
}

}  // namespace rootsmith::spec
