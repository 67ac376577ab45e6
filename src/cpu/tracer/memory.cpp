// Loads and stores of variables, fields and the stack.
#include <elf.h>

#include <numeric>
#include <utility>

#include "cpu/probes.hpp"
#include "cpu/tracer/tracer.hpp"
#include "elf/bytes.hpp"

namespace rootsmith::cpu {

Value Tracer::place_at(Value base, std::uint64_t offset) const {
  base.offset += offset;
  if (base.is_constant() && file_.bits == 32) base.offset &= 0xffffffff;
  return base;
}

const Cases* Tracer::cases_of_variable(std::uint64_t address, unsigned width) {
  const auto* writes = facts_.writes_of_variable(address, width);
  if (writes == nullptr) return nullptr;
  const auto bytes = file_.loaded_at(address);
  const auto at_first = bytes.size() >= width ? Cursor(bytes, file_.big_endian).number(width) : 0;
  const bool is_mark = at_first > 1 && expects_marks_;
  loads_mark_ |= is_mark;
  const auto* all =
      is_mark ? merged(writes->cases(), kept(meanings_, {{at_first, 0, true}})) : writes->cases(at_first);
  return combined(Kind::bit_and, 0, all, kept(meanings_, {{low_bits(8 * width)}}));
}

void Tracer::add_variable(std::uint64_t address, unsigned width, const Meaning* meaning, const Cases* cases) {
  writes_.variables.push_back({instruction_->address, address, width, meaning, cases, node_.is_of_libc});
}

Value Tracer::load_global(std::uint64_t address, unsigned width) {
  if (const auto* region = program_.listing.region_of(address)) {
    // In an object for ARM, the relocation that names a variable is on a constant among the code.
    if (file_.is_object())
      return file_.machine == EM_ARM && !graph_.probes_in({address, address + 2}).empty() ? some_flags()
                                                                                          : Value();
    return width == 4 && !file_.big_endian ? Value::constant(region->code.number(address, 4)) : Value();
  }
  if (const auto* meaning = facts_.variable(address, width))
    return Value::answer(meaning, true, cases_of_variable(address, width));
  const auto* pointer = file_.is_object() ? nullptr : graph_.pointer_at(address);
  if (pointer != nullptr && !pointer->is_import()) return {.base = Base::zero, .offset = pointer->target};
  return {};
}

Value Tracer::load_field(const Value& place, unsigned width) {
  // A table that an answer picks a row of.
  if (!is_prober_ || (std::cmp_equal(8 * width, file_.bits) && !node_.is_start)) lose(subjects_of(place));
  for (const auto inner : inner_structures_) facts_.try_inner_offset(inner, place.offset, width);
  const auto* meaning = facts_.field(place.offset, width);
  if (records_ && meaning != nullptr) tests_.read_fields.emplace(place.offset, width);
  return Value::answer(meaning, false, facts_.cases_of_field(place.offset, width));
}

Value Tracer::load(const Value& place, unsigned width) {
  if (place.base == Base::answers) return some_flags();
  if (place.base == Base::hwcaps) return load_hwcap(place.offset, width);
  auto value = place.base == Base::stack ? state_.load(static_cast<std::int64_t>(place.offset), width)
               : place.is_constant()     ? load_global(place.offset, width)
                                         : load_field(place, width);
  // A pointer or a size, unless it is then masked.
  value.is_plain |= width == 8 && !value.is_answer() && place.base != Base::stack;
  if (value.is_answer() && !value.is_constant()) value.zeros |= ~low_bits(8 * width) & ~value.ones;
  return value;
}

// Whether the variable already holds an answer, or no other function is seen to write it.
bool Tracer::is_own_variable(std::uint64_t address) const {
  const auto writes_it = [&](const Reference& each) {
    return each.to == address && each.kind == Reference::Kind::store &&
           (each.from < node_.start || each.from >= node_.end);
  };
  return facts_.variable(address, 1) != nullptr ||
         (std::ranges::count(graph_.pointers, address, &elf::Pointer::target) == 0 &&
          std::ranges::none_of(program_.listing.references, writes_it));
}

// A constant that is stored after a test records the outcome, so it becomes an answer.
Value Tracer::as_stored(const Value& place, unsigned width, Value value) {
  if (summary_.sets_features && place.is_constant() && width == 1)
    return Value::answer(meanings_.any_flags(), true);
  if (!value.is_constant() || width > 4) return value;
  auto outcome = outcomes_[block_];
  if (width == 1) outcome.has |= summary_.outcome_of;
  if (!value.is_answer()) value = controlled_constant(value, outcome, false);
  if (!value.is_answer() || place.base == Base::stack) return value;
  value.is_sure &= place.is_constant() && value.offset >= 256;
  value.is_sure |= is_prober_ || (value.offset != 0 && value.offset < 256 &&
                                  (!place.is_constant() || (records_ && is_own_variable(place.offset))));
  return value;
}

// Rust's cache of features is known by its highest bit, which says that it is filled in. The other bits
// come from arithmetic that cannot be followed.
bool Tracer::is_cache_of_rust(const Value& place, unsigned width, const Value& value) const {
  return is_prober_ && place.is_constant() && width == 8 && (value.ones & bit(63)) != 0 && value.is_sure &&
         file_.is_rust();
}

void Tracer::note_index(const Value& table, const Value& index) {
  if (!records_ || file_.is_object() || !is_data_address(table) || index.is_constant()) return;
  const auto* cases = index.is_sure ? cases_here(index) : nullptr;
  if (cases == nullptr || cases->all.size() < 2)
    return tests_.tables_with_other_index.push_back(table.offset);
  if (graph_.pointer_at(table.offset + cases->all.back().number) == nullptr) return;
  lose(subjects_of(index));
  std::uint64_t size = 0;
  for (const auto& each : cases->all) size = std::gcd(size, each.number);
  for (const auto& each : cases->all) {
    if (!each.is_mark)
      tests_.rows.push_back(
          {{table.offset + each.number, table.offset + each.number + size}, each.has, true});
  }
}

void Tracer::note_address_in_use(const Value& value) {
  if (records_ && !file_.is_object() && is_address(value))
    tests_.stored_addresses.emplace_back(
        value.offset, all_outcomes_[block_].has | (predicated_.is_active ? predicated_.has : 0));
}

void Tracer::store(const Value& place, unsigned width, Value value) {
  if (place.base != Base::stack && !records_) return;
  if (place.base != Base::stack) note_address_in_use(value);
  if (place.is_constant() && !file_.is_object() && graph_.pointer_at(place.offset) != nullptr)
    tests_.replaced_pointers.push_back(place.offset);
  value = as_stored(place, width, value);
  if (is_cache_of_rust(place, width, value)) {
    value.meaning = meaning_of_rust_cache(meanings_, file_.machine, rust_cache_ == nullptr);
    if (rust_cache_ == nullptr) rust_cache_ = value.meaning;
  }
  if (all_outcomes_[block_].has != 0) value.forced = 0;
  note_override(place, width, value);
  summary_.keeps_answer |= place.base != Base::stack && value.is_answer();
  // Whatever else a variable gets after a test is among its cases too.
  if ((tested() != 0 || value.is_answer()) && !value.is_sure && place.is_constant() && !file_.is_object())
    add_variable(place.offset, width, nullptr, cases_here(value));
  if (place.base == Base::stack) {
    state_.store(static_cast<std::int64_t>(place.offset), width, value);
    summary_.writes_frame |=
        records_ && value.is_sure && value.is_raw && static_cast<std::int64_t>(place.offset) > 0;
  } else if (summary_.serves_prober && !place.is_constant()) {
    store_in_array();
  } else if (value.is_sure && place.is_constant() && !file_.is_object()) {
    add_variable(place.offset, width, value.meaning, cases_here(value));
  } else if (is_address(value) && place.is_constant() && graph_.pointer_at(place.offset) != nullptr &&
             all_outcomes_[block_].lacks != 0) {
    // The variable starts with the variant, and this is the fallback.
    lose(all_outcomes_[block_].lacks);
  } else if (value.is_answer() || points_at_answers(value) || (tested() != 0 && !is_address(value))) {
    // In a program, the readers of a field that is far from the start are all found.
    const bool is_found_again = file_.is_program() && value.is_sure && !value.is_raw &&
                                place.base == Base::unknown && width <= 4 &&
                                place.offset >= Facts::common_offsets;
    // What a probing function sets in a variable is followed, as far as it says anything.
    if ((!is_prober_ || !place.is_constant()) && !is_found_again)
      lose(points_at_answers(value) ? ~Features{0} : subjects_of(value) | tested());
    if (!value.is_sure || place.base != Base::unknown || node_.is_of_libc) return;
    if (is_prober_ && place.offset < Facts::common_offsets) {
      for (unsigned at = 0; at < width; at += 4)
        add_to(summary_.writes_out[{place.argument, place.offset + at}],
               part_of(value.meaning, width, at, std::min(width, 4U), file_.big_endian));
    }
    if (!value.is_raw && width <= 4 && place.offset >= 4)
      writes_.fields.push_back(
          {instruction_->address, place.offset, width, value.meaning, cases_here(value)});
  }
}

// The index is not known, but the array's address is in a register.
void Tracer::store_in_array() {
  constexpr unsigned words_of_flags = 3;
  for (const auto& value : std::span(state_.registers).first(flags)) {
    for (unsigned i = 0; i < words_of_flags && is_data_address(value); ++i)
      add_variable(value.offset + 4 * i, 4, meanings_.any_flags());
  }
}

bool Tracer::points_at_answers(const Value& value) const {
  constexpr unsigned start_of_structure = 16;
  return value.is_constant() && value.offset >= 1024 &&
         facts_.variable(value.offset, start_of_structure) != nullptr;
}

}  // namespace rootsmith::cpu
