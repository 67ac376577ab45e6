#include "plan/steps.hpp"

#include "action/parts.hpp"
#include "builtins/builtin.hpp"
#include "net/url.hpp"

namespace rootsmith::plan {

std::vector<action::Part> add_pieces(Step& step, const std::vector<Piece>& pieces) {
  std::vector<action::Part> parts;
  for (const auto& piece : pieces) {
    const auto input = std::to_string(parts.size());
    step.action.inputs[input] = piece.step;
    if (!piece.ships) step.tools.insert(input);
    parts.push_back({input, piece.at, piece.from});
  }
  return parts;
}

Step builtin_step(const std::string& what, const std::string& builtin, Json parameters,
                  std::map<std::string, StepPtr> inputs) {
  std::erase_if(inputs, [](const auto& input) { return !input.second; });
  return {.name = what, .action = {builtins::make(builtin, std::move(parameters)), std::move(inputs)}};
}

Step compose_step(const std::string& what, const std::vector<Piece>& pieces) {
  Step step{.name = what};
  step.action.work = builtins::make("compose", {{"parts", add_pieces(step, pieces)}});
  return step;
}

StepPtr Steps::add(Step step, const spec::Location& where) {
  step.name.insert(0, prefix_);
  if (!step.group.empty()) step.group.insert(0, prefix_);
  if (!where.file.empty()) step.origin = where.text();
  // The graph is printed and recorded. The fetcher has the credentials from the spec.
  for (auto& download : step.action.downloads) download.url = net::without_credentials(download.url);
  auto& made = made_[step.name];
  if (!made) return made = std::make_shared<const Step>(std::move(step));
  if (made->action == step.action) return made;
  throw UsageError(step.name + ": two different steps have this name", "Change 'name' in the recipe of one.");
}

StepPtr Steps::add_numbered(Step step) {
  const auto name = step.name;
  for (int number = 2;; ++number) {
    const auto other = made_.find(prefix_ + step.name);
    if (other == made_.end() || other->second->action == step.action) return add(std::move(step));
    step.name = name + " (" + std::to_string(number) + ")";
  }
}

StepPtr Steps::local(const std::string& what, const std::string& place) {
  const Json parameters{{"place", place}, {"tree", sha256(local_.at(place).serialize()).hex()}};
  return add({.name = what, .action = {action::Builtin{action::local_builtin, 1, parameters}}});
}

}  // namespace rootsmith::plan
