#include "cpu/anchors.hpp"

namespace rootsmith::cpu {

void add_references_from_anchor(const Listing& listing, std::uint64_t instruction, std::uint64_t anchor,
                                std::vector<Reference>& references) {
  constexpr std::uint64_t most_bytes = 32;
  const auto& code = listing.region_of(instruction)->code;
  const auto word = code.number(instruction, 4);
  if (word >> 24 != 0x91) return;
  std::map<Register, std::uint64_t> addresses{{word & 31, anchor}};
  Trail unheard;
  for (auto at = instruction + 4; at <= instruction + most_bytes; at += 4) {
    if (listing.decoder->decode(code, at, unheard).flow != Flow::next) return;
    Operations operations;
    listing.decoder->translate(code, at, operations);
    for (const auto& [kind, target, source, other, width, condition, number] : operations.all) {
      const auto base = addresses.find(source);
      const auto address = base != addresses.end() ? base->second + number : 0;
      const bool adds = kind == Operation::Kind::add;
      if (address != 0 && (adds || kind == Operation::Kind::load))
        references.push_back({at, Reference::Kind::pointer, address});
      if (kind != Operation::Kind::store) addresses.erase(target);
      if (address != 0 && adds) addresses[target] = address;
    }
  }
}

}  // namespace rootsmith::cpu
