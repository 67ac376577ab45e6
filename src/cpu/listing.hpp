#pragma once

#include <algorithm>

#include "cpu/decoder.hpp"
#include "elf/file.hpp"

namespace rootsmith::cpu {

// What is known of a byte of a region.
struct Marks {
  enum Mark : std::uint8_t {
    first = 1,
    rest = 2,
    thumb = 4,
    constant = 8,
    entry = 16,
    fresh = 32,
    run_into = 64
  };
};

struct Region {
  std::string_view name;
  Code code;

  // Whether it holds the linker's stubs, through which code calls other libraries.
  bool is_linkage_table() const { return name.starts_with(".plt"); }
};

// An instruction that needs what the target lacks.
struct Use {
  std::uint64_t address = 0;
  Features missing = 0;
  // What the tests within its function vouch for.
  Features vouched = 0;
  std::uint8_t size = 0;
  bool may_be_data = false;
  // The user has allowed it, as with --allow-function.
  bool is_allowed = false;
  // Some way leads to it with no test of the CPU.
  bool is_exposed = false;
};

// An address that an instruction names. It is packed, because a large file has millions.
struct Reference {
  enum class Kind : std::uint8_t { jump, call, pointer, load, store };

  std::uint64_t from : 56 = 0;
  Kind kind = Kind::jump;
  std::uint64_t to = 0;
};

// What a file's instructions are, as far as they can be told from data.
struct Listing {
  std::unique_ptr<Decoder> decoder;
  // Sorted, as are the uses and the functions.
  std::vector<Region> regions;
  std::vector<Use> uses;
  // Where each starts, with ARM's Thumb bit.
  std::vector<std::uint64_t> functions;
  // The functions that have unwind tables, if most of the code has them. The others were written in assembly.
  std::vector<std::uint64_t> compiled_functions;
  std::vector<Reference> references;
  // The instructions that ask the CPU what it can do.
  std::vector<std::uint64_t> probes;
  std::uint64_t undecoded_bytes = 0;
  // For each region, a byte of Marks for each of its bytes.
  std::vector<std::vector<std::uint8_t>> marks;

  // With ARM's Thumb bit.
  std::vector<std::uint64_t> instructions_in(const Region& region, std::uint64_t start,
                                             std::uint64_t end) const;

  const Region* region_of(std::uint64_t address) const {
    const auto after = std::partition_point(
        regions.begin(), regions.end(), [&](const Region& region) { return region.code.start <= address; });
    return after != regions.begin() && after[-1].code.holds(address) ? &after[-1] : nullptr;
  }
};

// For a file whose machine has a Family.
Listing list_code(const elf::File& file, Features available);

}  // namespace rootsmith::cpu
