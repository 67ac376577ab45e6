#include "cpu/runtimes.hpp"

#include <elf.h>

#include "base/shell_patterns.hpp"
#include "cpu/declared.hpp"
#include "elf/go.hpp"

namespace rootsmith::cpu {
namespace {

// libatomic holds variants for newer CPUs even where it was built with no resolver that could pick them.
bool is_variant_in_libatomic(const elf::File& file, const Node& function) {
  if (function.is_exported) return false;
  return function.name.empty() ? file.soname == "libatomic.so.1"
                               : function.name.starts_with("libat_") &&
                                     matches_any({"libat_*_i[0-9]"}, std::string(function.name));
}

// glibc's malloc has instructions for memory tags, behind a switch that only a CPU with them can turn on.
bool holds_glibc_malloc(const elf::File& file) {
  return file.machine == EM_AARCH64 &&
         (file.soname == "libc.so.6" || file.soname == "libc_malloc_debug.so.0" ||
          (file.is_program() && file.libraries.empty() &&
           file.bytes.find("glibc.mem.tagging") != std::string_view::npos));
}

// LLVM's unwinder clears memory tags, only in frames that a CPU with them has tagged.
bool is_step_of_libunwind(const Node& function) {
  return function.name.starts_with("_ZN9libunwind17DwarfInstructions");
}

// Go's library picks its assembly by the CPU, often by ways that no analysis can follow, such as the length
// of a string. Its compiler tests for whatever is above the level that the program records. Where there is no
// such record, the assembly may have a floor of its own, but for x86-64 and aarch64.
std::vector<elf::Extent> code_that_go_guards(const elf::File& file, Features available) {
  const auto declared = declared_by_go(file);
  if (!declared && file.machine != EM_X86_64 && file.machine != EM_AARCH64) return {};
  return elf::code_that_go_answers_for(file, declared && (declared->features & ~available) == 0);
}

// A soft-float libffi loads the FPU's registers only for a caller that asks for the hard-float ABI.
bool is_libffi_for_arm(const elf::File& file, const Node& function) {
  return file.machine == EM_ARM &&
         (file.soname.starts_with("libffi.so.") || function.name.starts_with("ffi_"));
}

// glibc's loader picks the trampoline that saves the registers by the size that cpuid gives for them.
bool is_loader_for_x86(const elf::File& file) {
  return (file.machine == EM_X86_64 || file.machine == EM_386) && file.soname.starts_with("ld-linux");
}

bool saves_vector_arguments(std::uint16_t machine, const Code& code, std::uint64_t address) {
  const auto word = code.number(address, 4);
  // vstm %v24, %v31, on the stack.
  if (machine == EM_S390) return (word & 0xf0ffff) == 0xf08fe7 && code.number(address + 4, 2) == 0x3e0c;
  // st.d $a7, $sp, 64, and then vst or xvst of the first vector just after it.
  return machine == EM_LOONGARCH && code.number(address - 4, 4) == 0x29c1006b &&
         (word | bit(23)) == 0x2cc12060;
}

}  // namespace

void vouch_for_runtimes(Program& program, Features available) {
  const auto& file = program.file;
  if (program.listing.uses.empty()) return;
  const bool has_malloc = holds_glibc_malloc(file);
  const auto guarded_by_go = code_that_go_guards(file, available);
  const Node* trampoline = nullptr;
  for (auto& use : program.listing.uses) {
    const auto& function = program.graph.nodes[program.graph.function_at(use.address)];
    // Only glibc's loader saves all the vector arguments, in trampolines for the CPUs that have them.
    if (saves_vector_arguments(file.machine, program.listing.region_of(use.address)->code, use.address))
      trampoline = &function;
    const bool tags_memory = file.machine == EM_AARCH64 && use.missing == a64::memtag;
    if (&function == trampoline || (tags_memory && (has_malloc || is_step_of_libunwind(function))) ||
        (is_libffi_for_arm(file, function) && use.missing == arm::vfpv2) ||
        (is_loader_for_x86(file) && use.missing == x86::xsave) ||
        elf::is_within(guarded_by_go, use.address) || is_variant_in_libatomic(file, function))
      use.vouched = use.missing;
  }
}

void vouch_for_wrappers_of_xgetbv(Program& program) {
  if (program.file.machine != EM_X86_64 && program.file.machine != EM_386) return;
  for (auto& use : program.listing.uses) {
    if (use.missing == x86::xsave && !use.is_exposed &&
        program.listing.region_of(use.address)->code.number(use.address, 3) == 0xd0010f &&
        program.graph.nodes[program.graph.function_at(use.address)].is_stub())
      use.vouched = use.missing;
  }
}

}  // namespace rootsmith::cpu
