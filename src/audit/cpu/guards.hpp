#pragma once

#include "audit/cpu/decoder.hpp"

namespace rootsmith::audit::cpu {

// The bytes of those instructions of a function that run on just one outcome of a test right after a probe.
// Both lists are sorted.
std::vector<std::uint64_t> guarded_instructions(Decoder& decoder, const Code& code, std::uint64_t start,
                                                std::uint64_t end, std::span<const std::uint64_t> probes);

}  // namespace rootsmith::audit::cpu
