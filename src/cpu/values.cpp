#include "cpu/values.hpp"

#include <algorithm>
#include <bit>

namespace rootsmith::cpu {
namespace {

// How many stack slots a state keeps. Slots with answers are kept beyond that.
constexpr std::size_t most_slots = 24;

bool overlaps(const State::Slot& slot, std::int64_t offset, unsigned width) {
  const auto distance = static_cast<std::uint64_t>(offset) - static_cast<std::uint64_t>(slot.offset);
  return distance < slot.width || -distance < width;
}

bool is_worth_a_slot(const Value& value) {
  // The last is what cpuid.h makes of a leaf, to ask how many there are.
  return value.is_answer() || value.is_plain || value.base != Value::Base::unknown || value.argument != 0 ||
         (value.zeros & low_bits(31)) == low_bits(31);
}

Value made_of(const Value& left, const Value& right, const Meaning* meaning) {
  const bool is_answer = meaning != nullptr;
  // What is left of an answer once its features are masked out says only what every CPU has.
  const auto is_plain = [](const Value& value) { return value.is_plain || value.is_raw; };
  const bool is_forced =
      is_answer ? left.is_doubtful() || right.is_doubtful() : (left.forced | right.forced) != 0;
  return {.is_sure = is_answer && (left.is_sure || right.is_sure),
          .is_pure = is_answer || (left.is_pure && right.is_pure),
          .is_plain = !is_answer && is_plain(left) && is_plain(right),
          .meaning = meaning,
          .forced = is_forced ? ~std::uint64_t{0} : 0};
}

Value with_bits(Value value, std::uint64_t ones, std::uint64_t zeros) {
  value.ones = ones;
  value.zeros = zeros;
  value.forced &= ~zeros;
  if (~(ones | zeros) != 0) return value;
  value.base = Value::Base::zero;
  value.offset = ones;
  return value;
}

bool has_cases(const Value& value) {
  constexpr int most_unknown_bits = 3;
  // What a function that asks the CPU gets from outside is trusted, so nothing is known of it.
  if (!value.is_answer() && !value.is_constant() && value.forced == 0) return value.cases != nullptr;
  return value.cases != nullptr || std::popcount(~(value.ones | value.zeros)) <= most_unknown_bits;
}

// Null if there is no use in following the cases of the two.
Meanings* owner_of_cases(const Value& left, const Value& right) {
  if (!has_cases(left) || !has_cases(right)) return nullptr;
  for (const auto* each : {&left, &right}) {
    if (each->cases != nullptr) return each->cases->owner;
    if (each->is_answer()) return each->meaning->owner;
  }
  return nullptr;
}

Value with_cases(Value result, Operation::Kind kind, const Value& left, const Value& right,
                 unsigned width = 8) {
  auto* owner = owner_of_cases(left, right);
  result.cases =
      owner != nullptr ? combined(kind, width, cases_of(left, *owner), cases_of(right, *owner)) : nullptr;
  if (result.cases == nullptr || result.is_answer() || (!left.is_answer() && !right.is_answer()))
    return result;
  // The bits have lost what the cases still say.
  result.meaning = owner->of_bits(~std::uint64_t{0}, {weakest(*result.cases), 0});
  result.is_sure = result.is_answer() && (left.is_sure || right.is_sure);
  result.is_plain &= !result.is_answer();
  return result;
}

// What a test of an answer may vouch for, where it is not known what the test asks.
Features told_by(const Value& value) {
  if (!value.is_answer() || value.cases == nullptr) return features_in(value.meaning);
  const auto least = weakest(*value.cases);
  return least != 0 ? least : some_other_feature;
}

const Meaning* unclear(const Meaning* sibling, Features features) {
  return sibling->owner->of_bits(~std::uint64_t{0}, {features, features});
}

// Where a number of a level meets one that is computed in a way that is not followed, the weaker counts.
const Meaning* meaning_of_either(const Value& left, const Value& right) {
  for (const auto& [computed, known] : {std::tie(left, right), std::tie(right, left)}) {
    // A level meets a number from outside, such as an option.
    if (known.cases != nullptr && known.is_answer() && !computed.is_answer() && !has_cases(computed) &&
        computed.forced != 0)
      return unclear(known.meaning, told_by(known));
    if (has_cases(computed) || !computed.is_answer() || smeared(computed.meaning) != computed.meaning)
      continue;
    auto least = features_in(known.meaning);
    if (has_cases(known)) least = weakest(*cases_of(known, *computed.meaning->owner));
    const auto own = features_in(computed.meaning);
    return least != 0 ? unclear(computed.meaning, shared_by(least, own)) : computed.meaning;
  }
  return united(left.meaning, right.meaning);
}

Value bitwise(Operation::Kind kind, const Value& left, const Value& right) {
  const bool has_constant = left.is_constant() || right.is_constant();
  if (kind == Operation::Kind::bit_and) {
    auto value =
        made_of(left, right, united(masked(left.meaning, ~right.zeros), masked(right.meaning, ~left.zeros)));
    value.forced = left.forced & right.forced;
    return with_bits(value, left.ones & right.ones, left.zeros | right.zeros);
  }
  if (kind == Operation::Kind::bit_or) {
    const auto* meaning = ored(masked(left.meaning, ~left.zeros), masked(right.meaning, ~right.zeros));
    auto value = made_of(left, right, meaning);
    value.forced = left.forced | right.forced;
    return with_bits(value, left.ones | right.ones, left.zeros & right.zeros);
  }
  const auto* meaning = has_constant
                            ? united(inverted(left.meaning, right.ones), inverted(right.meaning, left.ones))
                            : mixed(left, right).meaning;
  // Whether two answers differ does not say which is set.
  if (left.is_sure && right.is_sure && !has_constant && meaning != nullptr)
    meaning = unclear(meaning, some_other_feature);
  auto value = made_of(left, right, meaning);
  // A test of the CPU compares with a constant.
  value.is_plain |= !has_constant && meaning == nullptr;
  return with_bits(value, (left.ones & right.zeros) | (left.zeros & right.ones),
                   (left.ones & right.ones) | (left.zeros & right.zeros));
}

}  // namespace

const Cases* cases_of(const Value& value, Meanings& meanings) {
  if (value.cases != nullptr || !has_cases(value)) return value.cases;
  std::vector<Case> all{{value.ones}};
  for (auto unknown = ~(value.ones | value.zeros); unknown != 0; unknown &= unknown - 1) {
    const auto index = std::countr_zero(unknown);
    const auto [if_set, if_clear] = value.is_answer() ? value.meaning->bits[index] : Meaning::Bit();
    for (auto i = all.size(); i-- > 0;) {
      all.push_back({all[i].number | bit(index), all[i].has | if_set});
      all[i].has |= if_clear;
    }
  }
  return kept(meanings, std::move(all));
}

Value plus(Value value, std::uint64_t number) {
  if (number == 0) return value;
  if (value.base == Value::Base::unknown && value.is_answer()) return sum_of(value, Value::constant(number));
  if (value.cases != nullptr) value = with_cases(value, Operation::Kind::sum, value, Value::constant(number));
  value.offset += number;
  value.taken_at = 0;
  value.ones = value.is_constant() ? value.offset : 0;
  value.zeros = value.is_constant() ? ~value.offset : 0;
  if (value.is_constant()) value.forced = value.offset;
  return value;
}

Value sum_of(const Value& left, const Value& right) {
  if (left.base == Value::Base::answers || right.base == Value::Base::answers)
    return left.base == Value::Base::answers ? left : right;
  // With no carry, as when a compiler sets a flag with `add`.
  if ((left.is_answer() || right.is_answer()) && ~(left.zeros | right.zeros) == 0)
    return logic_of(Operation::Kind::bit_or, left, right);
  auto sum = with_cases(mixed(left, right), Operation::Kind::sum, left, right);
  if (!left.is_constant() && !right.is_constant()) return sum;
  sum.base = left.is_constant() ? right.base : left.base;
  sum.offset = left.offset + right.offset;
  return sum.is_constant() ? with_bits(sum, sum.offset, ~sum.offset) : sum;
}

Value logic_of(Operation::Kind kind, const Value& left, const Value& right, unsigned width) {
  auto value = with_cases(bitwise(kind, left, right), kind, left, right, width);
  const auto is_zero = [](const Value& each) { return each.is_constant() && each.offset == 0; };
  value.is_raw = is_comparison(kind) && left.is_raw && is_zero(right);
  value.is_difference = is_comparison(kind) && value.is_answer() && !is_zero(right);
  return value;
}

Value rotated(const Value& value, unsigned count, unsigned size) {
  const auto turn = [&](std::uint64_t bits) { return rotated_bits(bits, count, size); };
  auto turned = made_of(value, value, rotated(value.meaning, count, size));
  turned.forced = turn(value.forced);
  turned.cases = rotated(value.cases, count, size);
  return with_bits(turned, turn(value.ones), turn(value.zeros) | ~low_bits(size));
}

Value sign_of(const Value& value) {
  const unsigned size = ~value.zeros >> 8 == 0 ? 8 : ~value.zeros >> 16 == 0 ? 16 : 32;
  return logic_of(Operation::Kind::bit_and, value, Value::constant(bit(size - 1)));
}

Value mixed(const Value& left, const Value& right) {
  // An unsure answer that goes into arithmetic was probably no flag, so it is dropped.
  const auto one = left.is_sure ? told_by(left) : 0, other = right.is_sure ? told_by(right) : 0;
  // A sum of two flags is not 0 if either is set. Of a whole word, it is not even known which flag counts.
  const bool are_flags = (has_cases(left) && has_cases(right)) || left.meaning == right.meaning;
  const auto features = one == 0 || other == 0 ? one | other
                        : are_flags            ? shared_by(one, other)
                                               : some_other_feature;
  return made_of(left, right, features != 0 ? unclear((one != 0 ? left : right).meaning, features) : nullptr);
}

Value either(const Value& left, const Value& right) {
  const bool is_same = left.base == right.base && left.offset == right.offset;
  const bool leads_to_answers = left.base == Value::Base::answers || right.base == Value::Base::answers;
  auto* owner = owner_of_cases(left, right);
  return {is_same            ? left.base
          : leads_to_answers ? Value::Base::answers
                             : Value::Base::unknown,
          left.is_sure || right.is_sure,
          left.is_pure && right.is_pure,
          left.is_raw || right.is_raw,
          left.is_plain && right.is_plain,
          is_same ? left.offset : 0,
          left.ones & right.ones,
          left.zeros & right.zeros,
          meaning_of_either(left, right),
          left.forced | right.forced,
          left.taken_at == right.taken_at ? left.taken_at : 0,
          owner != nullptr ? merged(cases_of(left, *owner), cases_of(right, *owner)) : nullptr,
          left.is_difference || right.is_difference,
          is_same && left.argument == right.argument ? left.argument : std::uint8_t{0}};
}

const Meaning* part_of(const Meaning* stored, unsigned stored_width, std::int64_t distance, unsigned width,
                       bool is_big_endian) {
  if (stored_width > 8 || width > 8) return smeared(stored);
  const auto bytes = is_big_endian ? std::int64_t{stored_width} - width - distance : distance;
  return masked(shifted(masked(stored, low_bits(8 * stored_width)), static_cast<int>(-8 * bytes)),
                low_bits(8 * width));
}

Value State::load(std::int64_t offset, unsigned width) const {
  Value found;
  for (const auto& slot : slots) {
    if (slot.offset == offset && slot.width == width) return slot.value;
    if (!overlaps(slot, offset, width) || !slot.value.is_answer()) continue;
    const auto* part = part_of(slot.value.meaning, slot.width, offset - slot.offset, width, is_big_endian);
    found = made_of(found, slot.value, united(found.meaning, part));
  }
  return found;
}

void State::store(std::int64_t offset, unsigned width, const Value& value) {
  // A part of a wider answer may be written, and the rest stays.
  std::erase_if(slots, [&](const Slot& slot) {
    return overlaps(slot, offset, width) && (slot.width <= width || !slot.value.is_answer());
  });
  if (value.is_answer() || (is_worth_a_slot(value) && slots.size() < most_slots))
    slots.push_back({offset, width, value});
}

void State::forget_forced_bits() {
  for (auto& each : registers) each.forced = 0;
  for (auto& slot : slots) slot.value.forced = 0;
}

void State::note_features(Features features, Meanings& meanings) {
  const auto note = [&](Value& value) { value.cases = on_way_with(cases_of(value, meanings), features); };
  std::for_each(registers.begin(), registers.begin() + scratch, note);
  for (auto& slot : slots) note(slot.value);
}

bool State::join(const State& other) {
  bool changed = false;
  const auto widen = [&](Value& own, const Value& more) {
    if (own == more) return;
    auto both = either(own, more);
    // A loop that shifts a value would else go round once for each of its bits.
    if (both.ones != own.ones || both.zeros != own.zeros) {
      if (own.base == Value::Base::unknown && !both.is_answer()) both.ones = both.zeros = 0;
    }
    changed |= both != own;
    own = both;
  };
  for (std::size_t i = 0; i < registers.size(); ++i) widen(registers[i], other.registers[i]);
  for (auto& slot : slots) widen(slot.value, other.load(slot.offset, slot.width));
  std::erase_if(slots, [](const Slot& slot) { return !is_worth_a_slot(slot.value); });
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
