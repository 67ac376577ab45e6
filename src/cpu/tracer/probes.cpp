// What an instruction or a call that asks the CPU gives.
#include <elf.h>

#include "cpu/probes.hpp"
#include "cpu/tracer/tracer.hpp"

namespace rootsmith::cpu {

// The place of the current instruction's edge, if it only puts an address in a register.
std::uint64_t Tracer::address_taken(std::span<const Operation> operations) const {
  const auto moves = [](const Operation& each) { return each.kind == Kind::add || each.kind == Kind::load; };
  const auto edges = graph_.edges_in(instruction_->range());
  return !edges.empty() && !edges[0].calls && std::ranges::all_of(operations, moves) ? edges[0].address : 0;
}

void Tracer::start_instruction(std::span<const Operation> operations) {
  predicated_.is_active = false;
  takes_at_ = node_.is_resolver || file_.is_object() ? address_taken(operations) : 0;
  const auto probe = std::ranges::lower_bound(probes_, instruction_->address, {}, &Probe::address);
  probe_ = probe != probes_.end() && probe->address < instruction_->range().second ? &*probe : nullptr;
  if (probe_ == nullptr) return;
  probe_loads_ = std::ranges::count(operations, Kind::load, &Operation::kind) > 0;
  const bool is_cpuid = probe_->kind == Probe::Kind::instruction;
  const auto& question = state_.registers[is_cpuid ? 0 : convention_.arguments[0]];
  // The leaf of cpuid or the type of getauxval is in a register, except on i386 and behind ARM's stubs.
  question_ = question.is_constant() ? std::optional(question.offset) : std::nullopt;
  if (!is_cpuid || question_ || !records_) return;
  const auto argument = question.offset == 0 ? question.argument : 0;
  summary_.leaf_argument = summary_.leaf_argument.value_or(argument) == argument ? argument : 0;
}

Value Tracer::raw(const Meaning* meaning) {
  return {.is_sure = meaning != nullptr,
          .is_pure = true,
          .is_raw = true,
          .is_plain = meaning == nullptr,
          .meaning = meaning};
}

// A library's symbol may be the flags or a pointer to them, so this value serves as both.
Value Tracer::some_flags() {
  auto value = raw(meanings_.any_flags());
  value.base = Base::answers;
  return value;
}

// Compilers may load only the byte that has the bit.
Value Tracer::load_hwcap(std::uint64_t offset, unsigned width) {
  if (offset < 8 || offset >= 24) return {};
  const auto* word = meaning_of_auxv(meanings_, EM_AARCH64, offset < 16 ? AT_HWCAP : AT_HWCAP2);
  return raw(part_of(word, 8, static_cast<std::int64_t>(offset % 8), width, file_.big_endian));
}

Value Tracer::probed(Register target, std::uint64_t offset) {
  if (probe_->kind == Probe::Kind::getauxval)
    return raw(meaning_of_auxv(meanings_, file_.machine, question_));
  if (probe_->kind == Probe::Kind::flag_word) return some_flags();
  if (file_.machine == EM_X86_64 || file_.machine == EM_386)
    return raw(meaning_of_cpuid(meanings_, question_, target));
  constexpr std::uint32_t reads_isar0 = 0xd5380600;
  if (file_.machine == EM_AARCH64 &&
      (program_.listing.region_of(probe_->address)->code.number(probe_->address, 4) & ~31U) == reads_isar0)
    return raw(meaning_of_isar0(meanings_));
  if (file_.machine != EM_PPC64) return raw(meanings_.any_flags());
  // glibc's thread control block has AT_HWCAP and AT_HWCAP2 in one word, and then the platform.
  if (offset + 0x7068 >= 8) return raw(meanings_.anything());
  const auto* either_half = meaning_of_auxv(meanings_, EM_PPC64, std::nullopt);
  return raw(united(either_half, shifted(either_half, 32)));
}

// An object reads __cpu_model or __cpu_features2 at an offset from its name, or first loads its address.
Value Tracer::probed_by_load(const Operation& load) {
  const auto [start, end] = instruction_->range();
  const auto names_model = [&, start = start, end = end](const elf::Relocation& each) {
    return each.address >= start && each.address < end && each.symbol < file_.symbols.size() &&
           (file_.symbols[each.symbol].name == "__cpu_model" ||
            file_.symbols[each.symbol].name == "__cpu_features2");
  };
  const auto& all = file_.relocations;
  const auto found = file_.is_object() ? std::ranges::find_if(all, names_model) : all.end();
  if (found == all.end()) return probed(load.target, load.number);
  const auto variable =
      file_.symbols[found->symbol].name == "__cpu_model" ? unlinked_cpu_model : unlinked_cpu_features2;
  if (file_.machine == EM_386 ? found->type == R_386_GOT32 || found->type == R_386_GOT32X : load.width == 8)
    return Value::constant(variable);
  // i386 keeps the offset in the instruction, and x86-64 may count it from the instruction's end.
  const auto offset = !found->addend
                          ? static_cast<std::uint8_t>(file_.bytes[found->address])
                          : *found->addend + (found->type == R_X86_64_PC32 ? end - found->address : 0);
  return load_global(variable + offset, load.width);
}

}  // namespace rootsmith::cpu
