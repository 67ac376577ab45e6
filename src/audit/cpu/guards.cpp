#include "audit/cpu/guards.hpp"

#include <algorithm>
#include <map>

namespace rootsmith::audit::cpu {
namespace {

constexpr std::uint64_t probe_to_test = 64;
constexpr int most_tests = 32;

struct Node {
  std::vector<Node*> next;
  unsigned size = 0;
  int seen_in_round = 0;
  bool guarded = false;
};

struct JumpTargets : Trail {
  void jump(std::uint64_t target) override { targets.push_back(target); }
  std::vector<std::uint64_t> targets;
};

std::map<std::uint64_t, Node> flow_graph(Decoder& decoder, const Code& code, std::uint64_t start,
                                         std::uint64_t end) {
  std::map<std::uint64_t, Node> nodes{{start, {}}};
  for (std::vector<std::uint64_t> todo{start}; !todo.empty();) {
    const auto address = todo.back();
    todo.pop_back();
    JumpTargets trail;
    const auto step = decoder.decode(code, address, trail);
    nodes[address].size = step.size;
    if (step.flow == Flow::next || step.flow == Flow::call) trail.targets.push_back(address + step.size);
    for (const auto target : trail.targets) {
      // One node stands for all that is outside.
      const bool inside = target >= start && target < end;
      const auto [node, is_new] = nodes.try_emplace(inside ? target : end);
      nodes[address].next.push_back(&node->second);
      if (is_new && inside) todo.push_back(target);
    }
  }
  return nodes;
}

void visit_without(Node& entry, const Node& test, const Node* outcome, int round) {
  entry.seen_in_round = round;
  for (std::vector<Node*> todo{&entry}; !todo.empty();) {
    const auto* node = todo.back();
    todo.pop_back();
    for (auto* next : node->next) {
      if (next->seen_in_round == round || (node == &test && next == outcome)) continue;
      next->seen_in_round = round;
      todo.push_back(next);
    }
  }
}

}  // namespace

std::vector<std::uint64_t> guarded_instructions(Decoder& decoder, const Code& code, std::uint64_t start,
                                                std::uint64_t end, std::span<const std::uint64_t> probes) {
  auto nodes = flow_graph(decoder, code, start, end);
  int round = 0;
  for (auto& [address, test] : nodes) {
    const auto after = std::ranges::upper_bound(probes, address);
    const bool tests_probe =
        test.next.size() == 2 && after != probes.begin() && address - after[-1] <= probe_to_test;
    if (!tests_probe || round >= 2 * most_tests) continue;
    for (const auto* outcome : test.next) {
      visit_without(nodes[start], test, outcome, ++round);
      for (auto& each : nodes) each.second.guarded |= each.second.seen_in_round != round;
    }
  }
  std::vector<std::uint64_t> guarded;
  for (const auto& [address, node] : nodes) {
    for (unsigned i = 0; node.guarded && i < node.size; ++i) guarded.push_back(address + i);
  }
  std::ranges::sort(guarded);
  return guarded;
}

}  // namespace rootsmith::audit::cpu
