#include "cpu/values.hpp"

#include <algorithm>

namespace rootsmith::cpu {
namespace {

// But for answers, which are always kept.
constexpr std::size_t most_slots = 24;

bool overlaps(const State::Slot& slot, std::int64_t offset, unsigned width) {
  const auto distance = static_cast<std::uint64_t>(offset) - static_cast<std::uint64_t>(slot.offset);
  return distance < slot.width || -distance < width;
}

}  // namespace

Value mixed(const Value& left, const Value& right) {
  const auto answer = std::max(left.answer, right.answer);
  return {.answer = answer, .is_pure = answer != Value::Answer::no || (left.is_pure && right.is_pure)};
}

Value either(const Value& left, const Value& right) {
  const bool is_same = left.base == right.base && left.offset == right.offset;
  const bool leads_to_answers = left.base == Value::Base::answers || right.base == Value::Base::answers;
  return {is_same            ? left.base
          : leads_to_answers ? Value::Base::answers
                             : Value::Base::unknown,
          std::max(left.answer, right.answer), left.is_pure && right.is_pure, left.is_raw || right.is_raw,
          is_same ? left.offset : 0};
}

Value State::load(std::int64_t offset, unsigned width) const {
  Value found;
  for (const auto& slot : slots) {
    if (slot.offset == offset && slot.width == width) return slot.value;
    if (overlaps(slot, offset, width) && slot.value.is_answer()) found = mixed(found, slot.value);
  }
  return found;
}

void State::store(std::int64_t offset, unsigned width, const Value& value) {
  // A part of a wider answer may be written, and the rest stays.
  std::erase_if(slots, [&](const Slot& slot) {
    return overlaps(slot, offset, width) && (slot.width <= width || !slot.value.is_answer());
  });
  if (value.is_answer() || (value.base != Value::Base::unknown && slots.size() < most_slots))
    slots.push_back({offset, width, value});
}

bool State::join(const State& other) {
  bool changed = false;
  const auto widen = [&](Value& own, const Value& more) {
    if (own == more) return;
    const auto both = either(own, more);
    changed |= both != own;
    own = both;
  };
  for (std::size_t i = 0; i < registers.size(); ++i) widen(registers[i], other.registers[i]);
  for (auto& slot : slots) widen(slot.value, other.load(slot.offset, slot.width));
  std::erase_if(slots, [](const Slot& slot) {
    return !slot.value.is_answer() && slot.value.base == Value::Base::unknown;
  });
  for (const auto& slot : other.slots) {
    const auto is_same = [&](const Slot& own) {
      return own.offset == slot.offset && own.width == slot.width;
    };
    if (!slot.value.is_answer() || std::ranges::any_of(slots, is_same)) continue;
    slots.push_back({slot.offset, slot.width, either(slot.value, {})});
    changed = true;
  }
  return changed;
}

}  // namespace rootsmith::cpu
