#pragma once

#include <algorithm>

#include <string>

#include "elf/file.hpp"

// What libelf leaves as bytes.
namespace rootsmith::elf {

// "3.2.0", from the ABI note; empty without one.
std::string minimum_kernel(const File& file);

// The x86-64 level, 1 to 4, that a property note makes the loader insist on; 0 without one.
int needed_x86_level(const File& file);

// The numeric build attributes of a whole ARM file, by tag.
std::map<std::uint64_t, std::uint64_t> arm_attributes(const File& file);

struct Extent {
  std::uint64_t start = 0;
  std::uint64_t size = 0;
};

// They must be sorted by their starts.
inline bool is_within(const std::vector<Extent>& extents, std::uint64_t address) {
  const auto after = std::ranges::upper_bound(extents, address, {}, &Extent::start);
  return after != extents.begin() && address - after[-1].start < after[-1].size;
}

// The functions that a linked file's .eh_frame describes.
std::vector<Extent> unwind_extents(const File& file);

// Whether a file for ARM passes floats in core registers, and whether it passes them in the FPU's.
bool is_soft_float(const File& file);
bool is_hard_float(const File& file);

}  // namespace rootsmith::elf
