#include <fnmatch.h>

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

// Entry points of GCC's and glibc's libraries that only code for the feature calls.
bool is_for_callers_with_the_feature(std::string_view function) {
  constexpr const char* patterns[]{"__avx_*ms64*", "_ITM_*M256", "pkey_[gs]et", "__pkey_[gs]et",
                                   "_ZGV[c-es][NM]*"};
  const std::string name(function);
  return std::ranges::any_of(patterns,
                             [&](const char* pattern) { return ::fnmatch(pattern, name.c_str(), 0) == 0; });
}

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
  for (auto& vertex : vertices) {
    if (is_for_callers_with_the_feature(vertex.function->name)) {
      vertex.picked = true;
      vertex.reach = INT_MAX;
    }
    if (vertex.reach > 0) todo.push_back(&vertex);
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

// glibc assembles a variant together with its siblings, so a static program holds some that nothing picks or
// calls.
void excuse_spare_variants(const CallGraph& graph, std::vector<Vertex>& vertices) {
  if (!graph.complete || std::ranges::count(graph.edges, Edge::Choice::by_resolver, &Edge::choice) == 0)
    return;
  std::vector<bool> used(vertices.size());
  for (const auto& edge : graph.edges) used[edge.to] = true;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const auto name = vertices[i].function->name;
    if (!used[i] && (name.empty() || name.starts_with("__"))) vertices[i].reach = 2;
  }
}

}  // namespace

void mark_chosen(std::span<CallGraph> graphs) {
  auto vertices = link_graphs(graphs);
  if (graphs.size() == 1) excuse_spare_variants(graphs[0], vertices);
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
