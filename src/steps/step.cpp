#include "steps/step.hpp"

#include <set>

#include "target/target.hpp"

namespace rootsmith::steps {
namespace {

void visit_inputs_first(const Step& step, const Results& given, std::set<const Step*>& seen,
                        std::vector<const Step*>& order) {
  if (!seen.insert(&step).second) return;
  if (!given.contains(&step)) {
    for (const auto& check : step.after) visit_inputs_first(*check, given, seen, order);
    for (const auto& [name, input] : step.inputs) visit_inputs_first(*input, given, seen, order);
  }
  order.push_back(&step);
}

}  // namespace

StepPtr constant_step(const std::string& name, const tree::Tree& tree, store::Store& store) {
  return make_step({.name = name, .constant = store.add_tree(tree)});
}

std::vector<const Step*> in_order(const std::vector<StepPtr>& targets, const Results& given) {
  std::set<const Step*> seen;
  std::vector<const Step*> order;
  for (const auto& step : targets) visit_inputs_first(*step, given, seen, order);
  return order;
}

std::optional<std::map<std::string, Digest>> known_inputs(const Step& step, const Results& results) {
  std::map<std::string, Digest> digests;
  for (const auto& [name, input] : step.inputs) {
    const auto result = results.find(input.get());
    if (result == results.end()) return std::nullopt;
    digests[name] = result->second;
  }
  return digests;
}

Json describe_action(const Step& step, const std::map<std::string, Digest>& inputs) {
  Json action{{"platform", target::build_architecture().triple},
              {"definition", step.definition},
              {"inputs", Json::object()},
              {"downloads", Json::array()}};
  for (const auto& [name, digest] : inputs) action["inputs"][name] = digest.hex();
  for (const auto& download : step.downloads) action["downloads"].push_back(download.sha256.hex());
  return action;
}

Digest key_of(const Json& action) {
  // CBOR, unlike JSON text, keeps strings that are not UTF-8 apart.
  std::string bytes;
  Json::to_cbor(action, bytes);
  return sha256(bytes);
}

}  // namespace rootsmith::steps
