#pragma once

#include "cpu/listing.hpp"

namespace rootsmith::cpu {

// GCC for AArch64 takes one address for all of a source file's variables, and reaches each by an offset:
//
//     adrp x0, anchor;  add x0, x0, :lo12:anchor;  ldp x4, x5, [x0, 240]
//
// Given the `add` and its result, this adds the addresses that the next instructions reach from there.
void add_references_from_anchor(const Listing& listing, std::uint64_t instruction, std::uint64_t anchor,
                                std::vector<Reference>& references);

}  // namespace rootsmith::cpu
