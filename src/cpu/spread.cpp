#include "cpu/spread.hpp"

#include <elf.h>

namespace rootsmith::cpu {
namespace {

// Compilers use these only when they are told to, by an intrinsic or in assembly.
Features written_by_hand(std::uint16_t machine) {
  // clang-format off
  constexpr Features compiled_for_x86 = x86::mmx | x86::sse | x86::sse2 | x86::sse3 | x86::ssse3 | x86::sse41 | x86::popcnt |
      x86::avx | x86::avx2 | x86::bmi | x86::bmi2 | x86::fma | x86::lzcnt | x86::movbe | x86::avx512 |
      x86::bw | x86::dq | x86::vl;
  // clang-format on
  if (machine == EM_X86_64 || machine == EM_386) return ~compiled_for_x86;
  if (machine == EM_AARCH64)
    return a64::crc | a64::aes | a64::sha2 | a64::sm4 | a64::memtag | a64::ls64 | a64::sb;
  if (machine == EM_RISCV) return riscv::vendor | riscv::zk | riscv::zvk;
  return machine == EM_ARM ? arm::crc | arm::crypto : 0;
}

}  // namespace

bool has_use_in_loop(Program& program, std::size_t function, bool (*counts)(const Use&)) {
  const auto& node = program.graph.nodes[function];
  if (program.uses_in({node.start, node.end}).empty()) return false;
  const auto& body = program.body_of(function);
  constexpr std::size_t most_blocks = 64;
  std::size_t looked_at = 0;
  for (std::uint32_t i = 0; i < body.blocks.size(); ++i) {
    if (std::ranges::none_of(program.uses_in(body.range_of(body.blocks[i])), counts)) continue;
    const auto leads_back = [&](std::uint32_t next) { return bool(body.reached(next, {})[i]); };
    if (++looked_at > most_blocks || std::ranges::any_of(body.blocks[i].own_next(), leads_back)) return true;
  }
  return false;
}

Style style_of(Program& program, std::size_t function) {
  constexpr std::uint64_t shortest_variant = 48, dense_share = 5;
  const auto& node = program.graph.nodes[function];
  std::uint64_t bytes = 0;
  Features missing = 0;
  for (const auto& use : program.uses_in({node.start, node.end})) {
    bytes += is_untested(use) ? use.size : 0;
    missing |= use.missing;
  }
  if (bytes == 0) return Style::baseline;
  if ((missing & written_by_hand(program.file.machine)) != 0) return Style::variant;
  const auto& compiled = program.listing.compiled_functions;
  if (!compiled.empty() && !std::ranges::binary_search(compiled, node.start)) return Style::variant;
  if (dense_share * bytes >= node.size())
    return node.size() < shortest_variant ? Style::too_short : Style::variant;
  if (has_use_in_loop(program, function, is_untested)) return Style::variant;
  const auto edges = program.graph.edges_in({node.start, node.end});
  return std::ranges::any_of(edges, [](const Edge& each) { return each.calls; }) ? Style::incidental
                                                                                 : Style::leaf;
}

}  // namespace rootsmith::cpu
