#include "cpu/auxv.hpp"

#include <elf.h>

#include <cerrno>
#include <set>

namespace rootsmith::cpu {
namespace {

bool looks_like_getauxval(Program& program, const Node& node) {
  constexpr std::uint64_t shortest = 40;
  if (node.size() < shortest || !node.is_small()) return false;
  const auto& region = *program.listing.region_of(node.start);
  Operations operations;
  for (const auto address : program.listing.instructions_in(region, node.start, node.end))
    program.listing.decoder->translate(region.code, address, operations);
  const auto argument = family_of(program.file.machine)->convention.arguments[0];
  std::map<Register, std::uint64_t> constants;
  std::set<Register> copies{argument};
  std::set<std::uint64_t> compared;
  bool sets_errno = false;
  for (const auto& each : operations.all) {
    const bool adds = each.kind == Operation::Kind::add;
    if (each.kind != Operation::Kind::store && each.target != flags) constants.erase(each.target);
    if (adds && each.source == always_zero) constants[each.target] = each.number;
    if (adds && each.number == 0 && copies.contains(each.source)) copies.insert(each.target);
    const bool compares = is_comparison(each.kind) || each.kind == Operation::Kind::bit_xor;
    if (compares && copies.contains(each.source) && constants.contains(each.other))
      compared.insert(constants[each.other]);
    sets_errno |= adds && each.source == always_zero && each.number == ENOENT;
  }
  compared.erase(0);
  return sets_errno && (compared == std::set<std::uint64_t>{AT_HWCAP, AT_HWCAP2} ||
                        compared == std::set<std::uint64_t>{AT_SECURE});
}

}  // namespace

bool find_getauxval(Program& program) {
  auto& graph = program.graph;
  if (std::ranges::count(graph.probes, Probe::Kind::getauxval, &Probe::kind) > 0) return true;
  std::map<std::size_t, bool> known;
  bool is_found = false;
  for (const auto& edge : graph.edges) {
    if (!edge.calls) continue;
    const auto [callee, is_new] = known.try_emplace(edge.to);
    if (is_new) callee->second = looks_like_getauxval(program, graph.nodes[edge.to]);
    if (!callee->second) continue;
    graph.probes.push_back({edge.address, Probe::Kind::getauxval});
    graph.nodes[edge.from].probes = is_found = true;
  }
  std::ranges::sort(graph.probes, {}, &Probe::address);
  return is_found;
}

}  // namespace rootsmith::cpu
