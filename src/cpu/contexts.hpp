#pragma once

#include <deque>

#include "cpu/program.hpp"

// Which features each function may use, whoever calls it. It is guards.hpp's analysis, on the call graph.
//
//     main --(avx2)--> wide --> helper       wide and helper may use avx2
//     main --(avx2)--> shared <-- main       shared may use nothing, as one way to it has no test
//     spare                                  nothing leads to it, so it may use anything
//
// The roots are what the loader runs and what other files can call. They may use nothing. Every other node
// gets the intersection, over the edges to it, of what the edge's source has and what the edge itself vouches
// for.
namespace rootsmith::cpu {

// The call graph of one linked file, or those of an archive's members as one.
class LinkedGraphs {
 public:
  struct Place {
    std::uint32_t program = 0;
    std::uint32_t node = 0;

    auto operator<=>(const Place&) const = default;  // NOLINT(modernize-use-nullptr)
  };

  explicit LinkedGraphs(std::deque<Program>& all);

  Node& operator[](Place place) const { return programs[place.program].graph.nodes[place.node]; }
  bool is_table(Place place) const { return place.node >= programs[place.program].graph.function_count; }
  // Whether code outside may call it, though nothing tells that code to test the CPU.
  bool is_open(Place place) const;

  // Calls `visit` with each edge from there, and where that leads.
  template <typename Visit>
  void for_each_edge(Place from, const Visit& visit) const {
    const auto& program = programs[from.program];
    const auto& first_edges = first_edges_[from.program];
    for (auto i = first_edges[from.node];
         i < program.graph.edges.size() && program.graph.edges[i].from == from.node; ++i) {
      const auto& edge = program.graph.edges[i];
      if (!edge.is_import) {
        visit(edge, Place{from.program, edge.to});
      } else if (const auto found = exports_.find(program.file.symbols[edge.to].name);
                 found != exports_.end()) {
        visit(edge, found->second);
      }
    }
  }

  template <typename Visit>
  void for_each_node(const Visit& visit) const {
    for (std::uint32_t program = 0; program < programs.size(); ++program) {
      for (std::uint32_t node = 0; node < programs[program].graph.nodes.size(); ++node)
        visit(Place{program, node});
    }
  }

  // Fills in each node's `vouched`, `picked` and `is_reached`.
  void find_contexts();

  std::deque<Program>& programs;

 private:
  void pick_beside_predicates(Place table) const;
  void mark_picked();
  bool is_root(Place place) const;

  bool has_probes_ = false;
  // A program that loads no plug-in has no caller for the spare variants that it exports.
  bool exports_by_accident_ = false;
  std::map<std::string_view, Place> exports_;
  // By program and node. A node's edges are in a row, as they are sorted by address.
  std::vector<std::vector<std::uint32_t>> first_edges_;
};

}  // namespace rootsmith::cpu
