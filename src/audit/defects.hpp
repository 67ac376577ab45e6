#pragma once

#include <string>

#include "elf/file.hpp"

// A linked file that can be read may still be one that the kernel or the loader refuses, or crashes on.
namespace rootsmith::audit {

inline constexpr std::uint64_t smallest_page = 4096;

// The first fault in its program headers or dynamic tables, as a clause. Empty if it has none.
std::string defect_of(const elf::File& file);
// The same for what only glibc's loader minds, and only in a library.
std::string glibc_defect_of(const elf::File& file);
// objcopy leaves an empty segment where it removes all of a segment's sections, and mmap refuses that.
bool has_empty_segment(const elf::File& file);
// A segment's address and offset differ by other than a multiple of its own alignment. patchelf and strip can
// leave it so.
bool is_misaligned(const elf::File& file);
// A library with symbols for a linker, and neither code nor a hash table. A derived glibc is made of them.
bool is_stub(const elf::File& file);
// True of a static program and of a loader.
bool relocates_itself(const elf::File& file);

}  // namespace rootsmith::audit
