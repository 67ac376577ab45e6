#include "action/step.hpp"

namespace rootsmith::action {
namespace {

void visit_inputs_first(const Step& step, const Results& given, std::set<const Step*>& seen,
                        std::vector<const Step*>& order) {
  if (!seen.insert(&step).second) return;
  if (!given.contains(&step)) {
    for (const auto& check : step.after) visit_inputs_first(*check, given, seen, order);
    for (const auto& [name, input] : step.action.inputs) visit_inputs_first(*input, given, seen, order);
  }
  order.push_back(&step);
}

}  // namespace

std::optional<Digest> Step::local_tree() const {
  if (builtin() == nullptr || builtin()->name != local_builtin) return std::nullopt;
  return Digest::from_hex(builtin()->parameters.at("tree").get<std::string>());
}

std::vector<const Step*> in_order(const std::vector<StepPtr>& targets, const Results& given) {
  std::set<const Step*> seen;
  std::vector<const Step*> order;
  for (const auto& step : targets) visit_inputs_first(*step, given, seen, order);
  return order;
}

std::optional<InputDigests> known_inputs(const Step& step, const Results& results) {
  InputDigests digests;
  for (const auto& [name, input] : step.action.inputs) {
    const auto result = results.find(input.get());
    if (result == results.end()) return std::nullopt;
    digests[name] = result->second;
  }
  return digests;
}

}  // namespace rootsmith::action
