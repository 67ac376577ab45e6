#include "cpu/facts.hpp"

#include <utility>

namespace rootsmith::cpu {

const Meaning* Facts::variable(std::uint64_t address, unsigned width) const {
  const auto doubt = distrusted.variables.lower_bound(address);
  if (doubt != distrusted.variables.end() && *doubt - address < width) return nullptr;
  const Meaning* whole = nullptr;
  for (auto byte = variables_.lower_bound(address); byte != variables_.end() && byte->first - address < width;
       ++byte)
    add_to(whole,
           part_of(byte->second, 1, static_cast<std::int64_t>(address - byte->first), width, is_big_endian_));
  return whole;
}

void Facts::add_variable(const Write& write) {
  const auto& [instruction, address, width, meaning, cases, is_of_libc] = write;
  if (writes_of_variables_[{address, width}].set(instruction, width <= 8 ? cases : nullptr) &&
      variable(address, width) != nullptr)
    changed_variables.insert(address);
  for (unsigned i = 0; i < width; ++i) {
    if (fixed_words_.contains((address + i) & ~std::uint64_t{3})) continue;
    const auto* byte = masked(part_of(meaning, width, i, 1, is_big_endian_), 0xff);
    if (byte == nullptr) continue;
    auto& known = variables_[address + i];
    // Any of the writes may have set a bit. A libc's, and one that is unclear, are followed too loosely to
    // take from the others.
    const bool is_clear = (as_a_whole(known).if_clear | as_a_whole(byte).if_clear) == 0;
    const auto* both = is_clear && !is_of_libc ? ored(known, byte) : united(known, byte);
    if (std::exchange(known, both) != both) changed_variables.insert(address + i);
  }
}

const Writes* Facts::writes_of_variable(std::uint64_t address, unsigned width) const {
  constexpr unsigned widest = 64;
  const Writes* found = nullptr;
  for (auto each = writes_of_variables_.lower_bound({address - widest, 0});
       each != writes_of_variables_.end() && each->first.first < address + width; ++each) {
    const auto [start, size] = each->first;
    if (start + size <= address) continue;
    if (start != address || size < width || (is_big_endian_ && size != width) || found != nullptr)
      return nullptr;
    found = &each->second;
  }
  return fixed_words_.contains(address & ~std::uint64_t{3}) ? nullptr : found;
}

bool Facts::is_one_of_few_numbers(std::uint64_t address) const {
  const auto found = writes_of_variables_.lower_bound({address, 0});
  return found != writes_of_variables_.end() && found->first.first == address &&
         variable(address, found->first.second) != nullptr && found->second.cases() != nullptr;
}

void Facts::fix_word(std::uint64_t address, const Meaning* meaning) {
  add_variable({.place = address, .width = 4, .meaning = meaning});
  fixed_words_.insert(address);
}

const Meaning* Facts::field_within(std::uint64_t inner, std::uint64_t offset, unsigned width) const {
  const auto after = fields_.upper_bound({offset - inner, 4});
  if (offset < inner + common_offsets || after == fields_.begin()) return nullptr;
  const auto& [place, meaning] = *std::prev(after);
  const auto distance = offset - inner - place.first;
  return distance < place.second
             ? part_of(meaning, place.second, static_cast<std::int64_t>(distance), width, is_big_endian_)
             : nullptr;
}

const Meaning* Facts::field(std::uint64_t offset, unsigned width) const {
  if (width > 4 || fields_.empty() || distrusted.fields.contains({offset, width})) return nullptr;
  const auto same = fields_.find({offset, width});
  const auto* found = same != fields_.end() ? same->second : nullptr;
  for (const auto inner : inner_offsets_) add_to(found, field_within(inner, offset, width));
  return found;
}

void Facts::add_field(const Write& write) {
  const auto& [instruction, offset, width, meaning, cases, is_of_libc] = write;
  if (distrusted.fields.contains({offset, width})) return;
  changes_of_fields += writes_of_fields_[{offset, width}].set(instruction, cases) ? 1 : 0;
  changes_of_fields += add_to(fields_[{offset, width}], meaning) ? 1 : 0;
}

const Cases* Facts::cases_of_field(std::uint64_t offset, unsigned width) const {
  const auto found = writes_of_fields_.find({offset, width});
  return found != writes_of_fields_.end() ? found->second.cases() : nullptr;
}

void Facts::try_inner_offset(std::uint64_t inner, std::uint64_t offset, unsigned width) {
  if (width <= 4 && field_within(inner, offset, width) != nullptr && inner_offsets_.insert(inner).second)
    ++changes_of_fields;
}

}  // namespace rootsmith::cpu
