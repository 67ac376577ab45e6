#include <climits>

#include "base/shell_patterns.hpp"
#include "cpu/call_graph.hpp"

namespace rootsmith::cpu {
namespace {

// How many calls deep a test of the CPU is trusted to reach. Were there no limit, one test in main would
// excuse a whole program.
constexpr int reach_of_test = 3;
constexpr std::uint64_t size_of_source_file = 4096;
// The size of a row in a table of algorithms, in pointers.
constexpr std::uint64_t row_of_table = 3 * 8;

struct Vertex {
  struct Way {
    Vertex* to;
    const Edge* edge;
    Edge::Choice choice;
  };

  Node* node = nullptr;
  std::span<Way> out;
  // Above 0 where a choice leads here.
  int reach = 0;
  bool is_table = false;
  bool is_used = false;
  bool is_used_by_another_member = false;
  bool always = false;
};

// Entry points of GCC's and glibc's libraries that only code for the feature calls.
bool is_for_callers_with_the_feature(std::string_view function) {
  static const Strings patterns{"__avx_*ms64*", "__sse_*ms64*", "_ITM_*M256", "_ITM_*M128", "_ITM_*M64",
                                "pkey_[gs]et", "__pkey_[gs]et", "_ZGV[c-es][NM]*",
                                // On i386, only code for SSE2 has floats of 16 bits.
                                "__*[hb]f[0-9]", "__*[hb]f[sdxt]f2", "__*hc3", "__*[hb]f", "__fix*[hb]f*"};
  return (function.starts_with('_') || function.starts_with('p')) &&
         matches_any(patterns, std::string(function));
}

class Chooser {
 public:
  explicit Chooser(std::span<CallGraph* const> graphs) : graphs_(graphs) {}

  void run() {
    link_graphs();
    for (auto& vertex : vertices_) pick_beside_predicates(vertex);
    for (auto& vertex : vertices_) {
      if (is_for_callers_with_the_feature(vertex.node->name)) pick(vertex, INT_MAX);
      for (const auto& way : vertex.out) {
        if (way.choice != Edge::Choice::none)
          pick(*way.to, way.choice == Edge::Choice::by_resolver ? INT_MAX : reach_of_test);
      }
    }
    for (auto& vertex : vertices_) excuse_dispatcher(vertex);
    spread_choices();
    for (std::size_t i = 0; i < graphs_.size(); ++i)
      excuse_spare_variants(*graphs_[i], std::span(vertices_).subspan(bases_[i], graphs_[i]->function_count));
    spread_choices();
    spread_always();
    for (const auto& vertex : vertices_) vertex.node->chosen = !vertex.always;
  }

 private:
  void link_graphs() {
    std::map<std::string_view, std::size_t> exports;
    std::size_t edge_count = 0;
    for (auto* graph : graphs_) {
      bases_.push_back(vertices_.size());
      edge_count += graph->edges.size();
      for (const auto& [name, index] : graph->exports) exports.emplace(name, vertices_.size() + index);
      for (std::size_t i = 0; i < graph->nodes.size(); ++i)
        vertices_.push_back({.node = &graph->nodes[i], .is_table = i >= graph->function_count});
    }
    // The vertices point into it.
    ways_.reserve(edge_count);
    for (std::size_t i = 0; i < graphs_.size(); ++i) {
      for (const auto& edge : graphs_[i]->edges) {
        const auto found = edge.import != nullptr ? exports.find(edge.import->name) : exports.end();
        if (edge.import != nullptr && found == exports.end()) continue;
        auto& to = vertices_[edge.import != nullptr ? found->second : bases_[i] + edge.to];
        to.is_used = true;
        to.is_used_by_another_member |= edge.import != nullptr;
        // A node's edges are in a row, as they are sorted by address.
        auto& out = vertices_[bases_[i] + edge.from].out;
        auto& way = ways_.emplace_back(Vertex::Way{&to, &edge, edge.choice});
        out = {out.empty() ? &way : out.data(), &way + 1};
      }
    }
  }

  // OpenSSL lists an algorithm together with a function that says whether the CPU can run it.
  static void pick_beside_predicates(const Vertex& vertex) {
    for (std::size_t i = 1; vertex.is_table && i < vertex.out.size(); ++i) {
      for (auto before = i; vertex.out[i].to->node->answers && before-- > 0;) {
        auto& way = vertex.out[before];
        if (vertex.out[i].edge->address - way.edge->address > row_of_table) break;
        if (way.to->is_table) way.choice = Edge::Choice::by_test;
      }
    }
  }

  // A stub that only forks between variants, which a test picks from elsewhere, is told by its caller which
  // to take.
  static void excuse_dispatcher(const Vertex& vertex) {
    if (vertex.node->end - vertex.node->start > 64 || vertex.out.size() != 2 || is_open(vertex)) return;
    const auto& [first, second] = std::tie(*vertex.out[0].to->node, *vertex.out[1].to->node);
    if (!first.picked || !second.picked || first.is_newer == second.is_newer) return;
    for (auto& way : vertex.out) way.choice = Edge::Choice::by_test;
  }

  void extend(Vertex& vertex, int reach) {
    // What code for a newer CPU calls is as safe as that code.
    if (reach > 0 && vertex.node->is_newer) reach = std::max(reach, reach_of_test);
    if (reach <= vertex.reach) return;
    vertex.reach = reach;
    todo_.push_back(&vertex);
  }

  void pick(Vertex& vertex, int reach) {
    vertex.node->picked = true;
    extend(vertex, reach);
  }

  void spread_choices() {
    while (!todo_.empty()) {
      const auto& vertex = *todo_.back();
      todo_.pop_back();
      for (const auto& way : vertex.out) {
        // What a picked table lists is picked.
        way.to->node->picked |= vertex.is_table && vertex.node->picked && !way.to->is_table;
        const bool is_free = vertex.reach == INT_MAX || vertex.node->is_stub() ||
                             (!way.edge->calls && (vertex.is_table || way.to->is_table));
        extend(*way.to, vertex.reach - (is_free ? 0 : 1));
      }
    }
  }

  static bool is_open(const Vertex& vertex) {
    // In an archive, every function that members share is global. A library exports its own helpers with a
    // '_' in front.
    const auto name = vertex.node->name;
    const bool is_internal = vertex.is_used && name.starts_with('_') && !name.starts_with("_Z");
    return vertex.node->is_exported && !vertex.is_used_by_another_member && !is_internal;
  }

  static bool leads_to_newer(const Vertex& vertex) {
    return std::ranges::any_of(vertex.out, [](const auto& way) { return way.to->node->is_newer; });
  }

  // Assembly comes by the file, so a program holds variants that nothing picks or calls, beside those that it
  // uses.
  void excuse_spare_variants(const CallGraph& graph, std::span<Vertex> functions) {
    const auto is_shared = [](const Vertex& each) { return each.is_used_by_another_member; };
    const auto serves_choices = [](const Vertex& each) {
      return !each.is_used_by_another_member || each.reach > 0;
    };
    const bool is_private =
        std::ranges::any_of(functions, is_shared) && std::ranges::all_of(functions, serves_choices);
    const bool has_resolvers =
        graph.complete && std::ranges::count(graph.edges, Edge::Choice::by_resolver, &Edge::choice) > 0;
    std::vector<std::uint64_t> testers;
    for (const auto& each : functions) {
      if (each.node->probes || each.node->tests) testers.push_back(each.node->start);
    }
    const auto is_near_test = [&](const Vertex& each) {
      const auto& node = *each.node;
      const auto near =
          std::ranges::lower_bound(testers, node.start - std::min(node.start, size_of_source_file));
      // A function of one instruction is there to see whether it traps.
      return (near != testers.end() && *near < node.start + size_of_source_file) ||
             (!testers.empty() && node.end - node.start <= 8);
    };
    const bool is_for_probing = std::ranges::any_of(
        functions, [&](const Vertex& each) { return is_shared(each) && each.node->probes; });
    // As SHA3_squeeze_cext is beside SHA3_absorb_cext.
    const auto is_named_like_a_choice = [&](const Vertex& each) {
      const auto suffix = each.node->name.rfind('_');
      return suffix != std::string_view::npos && std::ranges::any_of(functions, [&](const Vertex& other) {
               return is_shared(other) && other.reach > 0 &&
                      other.node->name.ends_with(each.node->name.substr(suffix)) && leads_to_newer(other);
             });
    };
    const auto is_spare = [&](const Vertex& each) {
      return !each.is_used && (is_private || !each.node->is_exported ||
                               (!graph.complete && leads_to_newer(each) && is_named_like_a_choice(each)) ||
                               (graph.complete && each.node->name.starts_with("__")) ||
                               (is_for_probing && each.node->is_small()));
    };
    for (auto first = functions.begin(); first != functions.end();) {
      const auto last = std::find_if_not(first, functions.end(), is_spare);
      const auto is_sibling = [](const Vertex& each) { return each.reach > 0; };
      const bool has_sibling = std::any_of(first, last, is_near_test) ||
                               (first != functions.begin() && is_sibling(first[-1])) ||
                               (last != functions.end() && is_sibling(*last));
      for (; first != last; ++first) {
        const auto name = first->node->name;
        if (has_sibling || (has_resolvers && (name.empty() || name.starts_with("__"))))
          pick(*first, reach_of_test);
      }
      if (first != functions.end()) ++first;
    }
  }

  void spread_always() {
    for (auto& vertex : vertices_) {
      vertex.always = vertex.reach == 0 || (is_open(vertex) && !vertex.node->picked);
      if (vertex.always) todo_.push_back(&vertex);
    }
    while (!todo_.empty()) {
      const auto& vertex = *todo_.back();
      todo_.pop_back();
      for (const auto& [next, edge, choice] : vertex.out) {
        // Others take a variant's address to list it or to compare it.
        if (next->always || choice != Edge::Choice::none || (next->node->picked && !edge->calls)) continue;
        next->always = true;
        todo_.push_back(next);
      }
    }
  }

  std::span<CallGraph* const> graphs_;
  std::vector<std::size_t> bases_;
  std::vector<Vertex> vertices_;
  std::vector<Vertex::Way> ways_;
  std::vector<Vertex*> todo_;
};

}  // namespace

void mark_chosen(std::span<CallGraph* const> graphs) { Chooser(graphs).run(); }

}  // namespace rootsmith::cpu
