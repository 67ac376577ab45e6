#include <climits>

#include "audit/cpu/call_graph.hpp"

namespace rootsmith::audit::cpu {
namespace {

// How many calls deep a test of the CPU is trusted to reach. Were there no limit, one test in main would
// excuse a whole program.
constexpr int reach_of_test = 3;

struct Vertex {
  Function* function = nullptr;
  std::vector<std::pair<Vertex*, const Edge*>> out;
  // Above 0 where a choice leads here.
  int reach = 0;
  bool picked = false;
  bool always = false;
};

std::vector<Vertex> link_graphs(std::span<CallGraph> graphs) {
  std::vector<Vertex> vertices;
  std::map<std::string_view, std::size_t> exports;
  for (auto& graph : graphs) {
    for (const auto& [name, index] : graph.exports) exports.emplace(name, vertices.size() + index);
    for (auto& function : graph.functions) vertices.push_back({&function});
  }
  std::size_t base = 0;
  for (const auto& graph : graphs) {
    for (const auto& edge : graph.edges) {
      const auto found = exports.find(edge.import);
      if (!edge.import.empty() && found == exports.end()) continue;
      vertices[base + edge.from].out.emplace_back(
          &vertices[edge.import.empty() ? base + edge.to : found->second], &edge);
    }
    base += graph.functions.size();
  }
  return vertices;
}

void spread_choices(std::vector<Vertex>& vertices) {
  std::vector<Vertex*> todo;
  const auto extend = [&](Vertex* vertex, int reach) {
    if (reach <= vertex->reach) return;
    vertex->reach = reach;
    todo.push_back(vertex);
  };
  for (const auto& vertex : vertices) {
    for (const auto& [next, edge] : vertex.out) {
      if (edge->choice == Edge::Choice::none) continue;
      next->picked = true;
      extend(next, edge->choice == Edge::Choice::by_resolver ? INT_MAX : reach_of_test);
    }
  }
  while (!todo.empty()) {
    const auto* vertex = todo.back();
    todo.pop_back();
    for (const auto& next : vertex->out)
      extend(next.first, vertex->reach == INT_MAX ? INT_MAX : vertex->reach - 1);
  }
}

}  // namespace

void mark_chosen(std::span<CallGraph> graphs) {
  auto vertices = link_graphs(graphs);
  spread_choices(vertices);
  std::vector<Vertex*> todo;
  for (auto& vertex : vertices) {
    vertex.always = vertex.reach == 0 || (vertex.function->reachable_from_outside && !vertex.picked);
    if (vertex.always) todo.push_back(&vertex);
  }
  while (!todo.empty()) {
    const auto* vertex = todo.back();
    todo.pop_back();
    for (const auto& [next, edge] : vertex->out) {
      // Others take a variant's address to list it or to compare it.
      if (next->always || edge->choice != Edge::Choice::none || (next->picked && !edge->calls)) continue;
      next->always = true;
      todo.push_back(next);
    }
  }
  for (const auto& vertex : vertices) vertex.function->chosen = !vertex.always;
}

}  // namespace rootsmith::audit::cpu
