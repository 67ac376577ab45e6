#include "plan/pins.hpp"

#include "builtins/parameters.hpp"
#include "lock/sources.hpp"
#include "tree/path.hpp"

namespace rootsmith::plan {

const std::vector<lock::Package>& Pins::of(const std::string& section) const {
  if (const auto found = lock_.sections.find(section); found != lock_.sections.end())
    return found->second.packages;
  throw UsageError("the lock has no section '" + section + "'");
}

bool Pins::has_any(const std::string& section) const {
  return lock_.sections.contains(section) && !of(section).empty();
}

StepPtr Pins::unpacked(const std::string& section, const lock::Package& package) {
  const auto& set = spec_.package_sets.at(section);
  const auto file = package.download.file_name();
  Json parameters{{"format", name_of(package.format)},
                  {"file", file},
                  {"only", set.unpack_only_included ? set.include : Strings()}};
  if (tree::Patterns(set.unpack_without_debug_data).match(package.name))
    parameters["without_debug_data"] = true;
  auto step = builtin_step("unpack " + section + " " + file, "unpack-package", parameters);
  step.group = "unpack " + section + " packages";
  step.section = section;
  step.action.downloads = {package.download};
  return steps_.add(std::move(step));
}

Step Pins::over_packages(const std::string& what, const std::string& builtin, Json parameters,
                         const std::string& section, const std::vector<lock::Package>& packages) {
  parameters["packages"] = Json::array();
  std::map<std::string, StepPtr> inputs;
  for (const auto& package : packages) {
    parameters["packages"].push_back(builtins::package_json(package));
    inputs[builtins::package_input(package)] = unpacked(section, package);
  }
  return builtin_step(what, builtin, std::move(parameters), std::move(inputs));
}

StepPtr Pins::merged(const std::string& what, const std::string& section,
                     const std::vector<lock::Package>& packages, const Json& more) {
  const auto& set = spec_.package_sets.at(section);
  auto parameters = builtins::Selection::of(set).json();
  parameters["prefix"] = set.prefix;
  parameters.update(more);
  return steps_.add(over_packages(what, "merge-packages", parameters, section, packages));
}

StepPtr Pins::package_set(const std::string& section) {
  return merged("merge " + section + " packages", section, of(section));
}

StepPtr Pins::source(const std::string& section) {
  const auto& source = spec_.sources.at(section);
  Json parameters{{"inner", source.inner}, {"exclude", source.exclude}};
  if (!source.include.empty()) parameters["include"] = source.include;
  if (!source.until.empty()) parameters["until"] = source.until;
  auto step = builtin_step("unpack " + section + " source", "unpack-source", parameters);
  step.section = section;
  step.action.downloads = {of(section).at(0).download};
  return steps_.add(std::move(step), source.where);
}

const lock::Package* Pins::patches_of(const std::string& section) const {
  return has_any(section) ? lock::patches_in(lock_.sections.at(section)) : nullptr;
}

Piece Pins::debian_files(const std::string& section) {
  const auto& download = patches_of(section)->download;
  const auto what = "unpack " + section + " patches";
  const bool is_diff = download.file_name().ends_with(".diff.gz");
  auto step = is_diff ? builtin_step(what, "downloads", {{"names", Strings{"debian"}}})
                      : builtin_step(what, "unpack-source", {{"inner", ""}, {"exclude", Strings()}});
  step.section = section;
  step.action.downloads = {download};
  return {steps_.add(std::move(step), spec_.sources.at(section).where), is_diff ? "" : "debian"};
}

}  // namespace rootsmith::plan
