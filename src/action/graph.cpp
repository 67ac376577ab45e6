#include "action/graph.hpp"

#include <algorithm>
#include <array>

namespace rootsmith::action {
namespace {

constexpr std::array<std::string_view, 8> kind_names{"sysroot", "toolchain", "library", "rootfs",
                                                     "image",   "release",   "source",  "wheels"};

void visit_contents(const Step& step, std::set<const Step*>& seen) {
  if (!seen.insert(&step).second) return;
  for (const auto& [name, input] : step.action.inputs) {
    if (!step.tools.contains(name)) visit_contents(*input, seen);
  }
}

}  // namespace

std::string_view name_of(OutputKind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }

std::optional<OutputKind> parse_output_kind(std::string_view name) {
  if (name.starts_with("library-") || name.starts_with("release-")) name = name.substr(0, name.find('-'));
  const auto* found = std::ranges::find(kind_names, name);
  if (found == kind_names.end()) return std::nullopt;
  return static_cast<OutputKind>(found - kind_names.begin());
}

std::vector<StepPtr> Graph::targets() const {
  std::vector<StepPtr> all;
  for (const auto& output : outputs) {
    all.push_back(output.step);
    if (output.detail) all.push_back(output.detail);
    all.insert(all.end(), output.checks.begin(), output.checks.end());
  }
  for (const auto& [name, step] : reports) all.push_back(step);
  return all;
}

std::set<const Step*> own_steps(const Output& output) {
  std::set<const Step*> steps;
  visit_contents(*output.step, steps);
  return steps;
}

Roles roles_in(const Output& output) {
  const auto contents = own_steps(output);
  auto targets = output.checks;
  targets.push_back(output.step);
  Roles roles;
  for (const auto* step : in_order(targets)) {
    for (const auto& download : step->action.downloads) {
      auto& role = roles[step->section][download.sha256];
      if (contents.contains(step)) role = Role::content;
    }
  }
  return roles;
}

}  // namespace rootsmith::action
