#include "cpu/contexts.hpp"

#include <elf.h>

#include "cpu/probes.hpp"

namespace rootsmith::cpu {

LinkedGraphs::LinkedGraphs(std::deque<Program>& all) : programs(all) {
  for (std::uint32_t i = 0; i < programs.size(); ++i) {
    const auto& graph = programs[i].graph;
    for (const auto& [name, index] : graph.exports)
      exports_.emplace(name, Place{i, static_cast<std::uint32_t>(index)});
    auto& first_edges = first_edges_.emplace_back(graph.nodes.size(), UINT32_MAX);
    for (auto edge = static_cast<std::uint32_t>(graph.edges.size()); edge-- > 0;)
      first_edges[graph.edges[edge].from] = edge;
  }
  for_each_node([&](Place from) {
    for_each_edge(from, [&](const Edge& edge, Place to) {
      (*this)[to].is_named = true;
      (*this)[to].is_shared |= edge.is_import;
    });
  });
}

bool LinkedGraphs::is_open(Place place) const {
  const auto& node = (*this)[place];
  // In an archive, every function that members share is global. A library exports its own helpers with a '_'
  // in front.
  const bool is_internal = node.is_named && node.name.starts_with('_') && !node.name.starts_with("_Z");
  if (!node.is_exported || (exports_by_accident_ && !node.is_named)) return false;
  return !node.is_shared && !is_internal && !node.picked && !is_for_callers_with_the_feature(node.name);
}

bool LinkedGraphs::is_root(Place place) const {
  const auto& node = (*this)[place];
  if (node.is_start || node.is_main || node.is_resolver || is_open(place)) return true;
  if (node.is_named || node.is_exported) return false;
  // Code may reach a table by an offset from another. On some machines, it may compute a function's address
  // in ways that the decoder does not follow; and any function of an object may be meant for its linker.
  const auto& program = programs[place.program];
  const auto machine = program.file.machine;
  const bool sees_all_addresses = (machine == EM_X86_64 || machine == EM_AARCH64) &&
                                  !program.file.is_object() && !program.file.sections.empty();
  return is_table(place) || (!sees_all_addresses && !has_probes_);
}

// OpenSSL lists an algorithm together with a function that says whether the CPU can run it.
void LinkedGraphs::pick_beside_predicates(Place table) const {
  constexpr std::uint64_t row_of_table = 3 * 8;
  auto& program = programs[table.program];
  std::vector<const Edge*> to_tables;
  for_each_edge(table, [&](const Edge& edge, Place to) {
    if (is_table(to)) to_tables.push_back(&edge);
    if (!(*this)[to].answers) return;
    for (const auto* before : to_tables) {
      if (edge.address - before->address <= row_of_table)
        program.guard({{before->address, before->address + 1}, ~Features{0}, true});
    }
    to_tables.clear();
  });
}

void LinkedGraphs::mark_picked() {
  std::vector<Place> tables;
  for_each_node([&](Place from) {
    if (is_table(from)) pick_beside_predicates(from);
    for_each_edge(from, [&](const Edge& edge, Place to) {
      if (edge.vouched == 0) return;
      (*this)[to].picked = true;
      if (is_table(to)) tables.push_back(to);
    });
  });
  std::ranges::sort(tables);
  tables.erase(std::unique(tables.begin(), tables.end()), tables.end());
  // What a picked table lists is picked.
  for (const auto table : tables)
    for_each_edge(table, [&](const Edge&, Place to) { (*this)[to].picked |= !is_table(to); });
}

void LinkedGraphs::find_contexts() {
  has_probes_ = std::ranges::any_of(programs, [](const Program& each) { return !each.graph.probes.empty(); });
  const auto& file = programs[0].file;
  exports_by_accident_ = has_probes_ && file.is_program() && file.soname.empty() &&
                         std::ranges::count(file.dynamic_symbols, "dlopen", &elf::Symbol::name) == 0;
  mark_picked();
  std::vector<Place> todo;
  for_each_node([&](Place place) {
    auto& node = (*this)[place];
    node.is_reached = is_root(place);
    node.vouched = !node.is_reached                    ? ~Features{0}
                   : node.is_start || node.is_resolver ? 0
                                                       : programs[place.program].demands;
    if (node.is_reached) todo.push_back(place);
  });
  while (!todo.empty()) {
    const auto from = todo.back();
    todo.pop_back();
    for_each_edge(from, [&](const Edge& edge, Place to) {
      auto& node = (*this)[to];
      const auto way =
          (*this)[from].vouched | edge.vouched | (node.is_main ? programs[to.program].demands : 0);
      // Others take a variant's address to list it or to compare it.
      if (way == 0 && node.picked && !node.is_written && !edge.calls) return;
      if (node.is_reached && (node.vouched & ~way) == 0) return;
      node.is_reached = true;
      node.vouched &= way;
      todo.push_back(to);
    });
  }
}

}  // namespace rootsmith::cpu
