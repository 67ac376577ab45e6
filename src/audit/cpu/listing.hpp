#pragma once

#include <algorithm>

#include "audit/cpu/decoder.hpp"
#include "audit/elf/file.hpp"

namespace rootsmith::audit::cpu {

struct Region {
  std::string_view name;
  Code code;
};

// An instruction that needs what the target lacks.
struct Use {
  std::uint64_t address = 0;
  unsigned size = 0;
  Features missing = 0;
  // It runs only where the CPU has it.
  bool guarded = false;
};

struct Reference {
  enum class Kind : std::uint8_t { jump, call, pointer, load, store };

  std::uint64_t from = 0;
  std::uint64_t to = 0;
  Kind kind = Kind::jump;
};

// What a file's instructions are, as far as they can be told from data.
struct Listing {
  std::unique_ptr<Decoder> decoder;
  // Sorted, as are the uses and the functions.
  std::vector<Region> regions;
  std::vector<Use> uses;
  // Where each starts, with ARM's Thumb bit.
  std::vector<std::uint64_t> functions;
  std::vector<Reference> references;
  // The instructions that ask the CPU what it can do.
  std::vector<std::uint64_t> probes;
  std::uint64_t undecoded_bytes = 0;

  const Region* region_of(std::uint64_t address) const {
    const auto after = std::partition_point(
        regions.begin(), regions.end(), [&](const Region& region) { return region.code.start <= address; });
    return after != regions.begin() && after[-1].code.holds(address) ? &after[-1] : nullptr;
  }
};

// For a file whose machine has a Family.
Listing list_code(const elf::File& file, Features available);

}  // namespace rootsmith::audit::cpu
