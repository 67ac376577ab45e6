#include "cpu/program.hpp"

#include <elf.h>

#include "cpu/meanings.hpp"

namespace rootsmith::cpu {

Program::Program(const elf::File& elf_file, Features available)
    : file(elf_file), listing(list_code(elf_file, available)) {}

bool Program::never_returns(std::uint64_t address) {
  constexpr std::uint64_t largest_looked_at = 512;
  if (listing.region_of(address) == nullptr) return false;
  const auto index = graph.function_at(address);
  const auto& node = graph.nodes[index];
  if (node.never_returns || node.size() > largest_looked_at || depth_ > 2) return node.never_returns;
  const auto& instructions = body_of(index).instructions;
  const auto& code = listing.region_of(address)->code;
  const auto last = std::find_if(instructions.rbegin(), instructions.rend(), [&](const auto& each) {
    return listing.decoder->padding(code, each.address & ~std::uint64_t{file.machine == EM_ARM}) == 0;
  });
  return last != instructions.rend() && last->calls &&
         std::none_of(last, instructions.rend(),
                      [](const auto& each) { return each.returns || each.leaves; });
}

const Body& Program::body_of(std::size_t function) {
  if (const auto found = bodies_.find(function); found != bodies_.end()) return found->second;
  const auto& node = graph.nodes[function];
  ++depth_;
  Body body(listing, {node.start, node.end}, [&](const Body::Instruction& call, std::uint64_t target) {
    // In an object, a call's relocation says where it leads.
    const auto edges = file.is_object() ? graph.edges_in(call.range()) : std::span<const Edge>();
    if (edges.empty()) return never_returns(target);
    const auto& edge = edges.back();
    return edge.is_import ? is_known_never_to_return(file.symbols[edge.to].name)
                          : edge.calls && never_returns(graph.nodes[edge.to].start);
  });
  --depth_;
  return bodies_.try_emplace(function, std::move(body)).first->second;
}

std::span<Use> Program::uses_in(Range range) {
  return {std::ranges::lower_bound(listing.uses, range.first, {}, &Use::address),
          std::ranges::lower_bound(listing.uses, range.second, {}, &Use::address)};
}

void Program::guard(const Guard& guard) {
  for (auto& use : uses_in(guard.range)) use.vouched |= guard.is_for_addresses ? 0 : guard.features;
  for (const auto& edge : graph.edges_in(guard.range))
    graph.edges[&edge - graph.edges.data()].vouched |= guard.features;
}

void Program::limit(const Edge& edge, Features features) {
  auto& vouched = graph.edges[&edge - graph.edges.data()].vouched;
  vouched = (vouched & features) | some_other_feature;
}

}  // namespace rootsmith::cpu
