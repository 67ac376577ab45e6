// Arithmetic, tests and choices.
#include <elf.h>

#include "cpu/tracer/tracer.hpp"

namespace rootsmith::cpu {
namespace {

bool is_ordered(Condition condition) {
  return condition == Condition::other || condition >= Condition::greater;
}

}  // namespace

bool Tracer::is_address(const Value& value) const {
  return value.is_constant() && value.offset >= 1024 && !file_.loaded_at(value.offset).empty();
}

bool Tracer::is_data_address(const Value& value) const {
  return value.is_constant() && value.offset >= 1024 && program_.listing.region_of(value.offset) == nullptr;
}

// The address of a text, such as "avx2".
bool Tracer::is_name(const Value& value) const {
  return value.is_constant() && file_.section_name_at(value.offset).starts_with(".rodata");
}

// To compare a pointer with a variant is to ask which was picked.
bool Tracer::is_variant(const Value& value) {
  if (!value.is_constant() || value.offset < 1024 || file_.is_object() ||
      program_.listing.region_of(value.offset) == nullptr)
    return false;
  const auto& node = graph_.nodes[graph_.function_at(value.offset)];
  tests_.awaits_picks |= node.start == value.offset && !node.picked;
  return node.start == value.offset && node.picked;
}

void Tracer::set(Register target, Value value) {
  auto& old = state_.registers[target];
  if (target == convention_.stack) {
    // Code that aligns its stack starts a frame somewhere below.
    old = value.base == Base::stack
              ? value
              : Value{.base = Base::stack, .offset = -(instruction_->address % 4096 + 1) << 20};
    return;
  }
  if (value.is_constant() && file_.bits == 32) value.offset &= 0xffffffff;
  if (all_outcomes_[block_].has != 0 && target < flags) value.forced = 0;
  if (target < flags && takes_at_ != 0) value.taken_at = takes_at_;
  old = probe_ != nullptr && !instruction_->calls && !probe_loads_ && target < flags ? probed(target) : value;
}

// Bits that are forced to 1 or to 0 after a test say which way it went.
Value Tracer::controlled(Value value, std::uint64_t ones, std::uint64_t zeros, Outcome outcome,
                         bool is_sure) {
  if (!outcome.is_after_test() || is_address(value)) return value;
  const auto lacks =
      outcome.lacks_least == outcome.lacks ? outcome.lacks : outcome.lacks_least | some_other_feature;
  const auto* forced = united(meanings_.of_bits(ones, {outcome.has, outcome.has == 0 ? lacks : 0}),
                              meanings_.of_bits(zeros, {lacks, 0}));
  // A result of 0 may mean success.
  if (value.is_constant() && value.offset == 0 && outcome.lacks == 0)
    add_to(forced, meanings_.of_bits(1, {0, outcome.has}));
  if (forced == nullptr) return value;
  add_to(value.meaning, forced);
  value.is_sure |= is_sure;
  value.is_pure = true;
  value.is_plain = false;
  return value;
}

bool Tracer::makes_sure_answers() const { return is_prober_ || node_.is_small(); }

Value Tracer::controlled_constant(const Value& value, Outcome outcome, bool is_sure) {
  return controlled(value, value.offset, value.offset == 0 ? ~std::uint64_t{0} : 0, outcome, is_sure);
}

Value Tracer::logic(const Operation& operation, const Value& left, const Value& right) {
  // As in min(wanted, level). What follows may use either number.
  for (const auto& [level, number] : {std::tie(left, right), std::tie(right, left)}) {
    if (!is_comparison(operation.kind) || level.cases == nullptr || !level.is_answer() ||
        number.is_answer() || number.is_constant() || is_trusted())
      continue;
    lose(subjects_of(level));
    return {};
  }
  if (operation.kind != Kind::bit_and && operation.kind != Kind::bit_or)
    return is_variant(left) || is_variant(right) ? Value::answer(meanings_.anything(), false)
                                                 : logic_of(operation.kind, left, right, operation.width);
  auto value = logic_of(operation.kind, left, right);
  const auto& [constant, other] = right.is_constant() ? std::tie(right, left) : std::tie(left, right);
  if (!constant.is_constant()) return value;
  if (operation.kind == Kind::bit_or) return controlled(value, constant.offset, 0, outcomes_[block_], true);
  tests_.asks_for_nothing |= records_ && other.is_answer() && !value.is_answer() && constant.offset != 0;
  // A word that is masked may be one of flags, whatever it seemed.
  value.is_plain &= other.is_raw || other.zeros != 0;
  return value;
}

// What each outcome of a condition vouches for.
Fork Tracer::fork_on(const Value& value, Condition condition) {
  if (const auto sides = value.cases != nullptr ? sides_of(*value.cases, condition) : std::nullopt) {
    // A test that vouches for nothing is still a test.
    if ((sides->first | sides->second) == 0) return {0, some_other_feature, some_other_feature};
    return {0, sides->first, sides->second};
  }
  if (condition == Condition::negative || condition == Condition::nonnegative) {
    const auto sign = sign_of(value);
    if (sign.is_answer() && !value.is_difference)
      return fork_on(sign, condition == Condition::negative ? Condition::nonzero : Condition::zero);
    condition = Condition::other;
  }
  if (value.cases != nullptr) {
    const auto least = weakest(*value.cases) | some_other_feature;
    return {0, least, least};
  }
  const auto [any_set, if_clear] = as_a_whole(value.meaning);
  // That a whole word of features is not 0 says nothing of any one, as in `ecx && bit_AVX`.
  if (value.is_raw && if_clear == 0 && value.meaning != value.meaning->owner->any_flags())
    return {0, some_other_feature, some_other_feature};
  const auto if_set = if_any_set(value.meaning, ~value.zeros);
  // A comparison with more than 0 has inverted some bits, and may ask for any level.
  const bool is_with_zero = if_clear == 0 && !sign_of(value).is_answer();
  if (is_with_zero && condition == Condition::greater) condition = Condition::nonzero;
  if (is_with_zero && condition == Condition::not_greater) condition = Condition::zero;
  const auto either_way = is_with_zero ? if_set : any_set | if_clear;
  if (is_ordered(condition)) return {0, either_way, either_way};
  return condition == Condition::nonzero ? Fork{0, if_set, if_clear} : Fork{0, if_clear, if_set};
}

void Tracer::note_test(const Value& value, Condition condition) {
  if (!records_) return;
  const auto& block = body_.blocks[block_];
  const bool ends_block = block.forks && instruction_ == &body_.last_of(block);
  // After a trial, the result of setjmp is an answer, though it comes from the libc.
  if (ends_block && !value.is_answer() && value.is_plain && !node_.may_try_instructions &&
      !node_.asks_by_name)
    tests_.plain_forks.push_back(block_);
  tests_mark_ |= value.cases != nullptr && singles_out_mark(*value.cases, condition);
  if (!value.is_answer()) return;
  if (!value.is_sure && value.cases == nullptr && is_ordered(condition)) return lose(subjects_of(value));
  auto fork = fork_on(value, condition);
  fork.block = block_;
  tests_.conditionals.push_back({instruction_->range(), fork.if_taken});
  if (ends_block) tests_.forks.push_back(fork);
  if (ends_block && value.is_sure) sure_forks_.push_back(fork);
}

Value Tracer::choose(const Operation& operation, Value first, Value second) {
  const auto condition = as_tested(state_.registers[flags]);
  if (!condition.is_answer()) {
    auto value = either(first, second);
    value.is_plain &= condition.is_plain;
    return value;
  }
  const auto [block, if_first, if_second] = fork_on(condition, operation.condition);
  if (is_on_oldest_cpu_ && (if_first == 0) != (if_second == 0) && (first.taken_at | second.taken_at) != 0)
    return if_first != 0 ? second : first;
  if (if_first != 0) first.forced = 0;
  if (if_second != 0) second.forced = 0;
  const auto constant_of = [&](const Value& value) { return is_address(value) ? value.offset : 0; };
  if (records_) {
    const bool is_clear = (if_first & if_second) == 0;
    const auto& [with, without] = if_first != 0 ? std::tie(first, second) : std::tie(second, first);
    tests_.selections.push_back({instruction_->address, if_first | if_second,
                                 is_clear ? constant_of(with) : 0, is_clear ? constant_of(without) : 0,
                                 is_clear ? without.taken_at : 0});
  }
  first.cases = on_way_with(cases_of(first, meanings_), if_first);
  second.cases = on_way_with(cases_of(second, meanings_), if_second);
  if (is_name(first) || is_name(second)) named_ |= if_first | if_second;
  // ARM stores a constant on a condition.
  if (operation.source == operation.other)
    return first.is_constant()
               ? controlled_constant(first, {if_first, if_second, if_second}, condition.is_sure)
               : first;
  const auto ones = first.ones ^ second.ones, zeros = first.zeros ^ second.zeros;
  const bool is_followed = !is_address(first) && !is_address(second) && (ones | zeros) != 0;
  if (!is_followed && !is_prober_ && !is_address(first) && !is_address(second)) lose(if_first | if_second);
  if (!is_followed)
    return is_prober_ && !is_address(first) && !is_address(second) ? mixed(condition, either(first, second))
                                                                   : either(first, second);
  const auto side = [&](const Value& value, Outcome outcome) {
    // An unclear test vouches both ways.
    return controlled(value, value.ones & ones, value.zeros & zeros & ~(first.zeros & second.zeros), outcome,
                      condition.is_sure);
  };
  auto value =
      either(side(first, {if_first, if_second, if_second}), side(second, {if_second, if_first, if_first}));
  if ((if_first & if_second) != 0) add_to(value.meaning, meanings_.of_bits(ones, {if_first, if_first}));
  return value;
}

// An instruction on a condition sees what the others on that condition have done.
const Value& Tracer::read(Register source) const {
  const auto found = predicated_.is_active ? predicated_.values.find(source) : predicated_.values.end();
  return found != predicated_.values.end() ? found->second : state_.registers[source];
}

void Tracer::note_predicate(const Operation& operation, const Value& source) {
  if (file_.machine != EM_ARM) return;
  if (operation.kind == Kind::test) {
    if (operation.source != flags || operation.condition != predicated_.condition)
      predicated_ = {operation.condition};
    predicated_.is_active = operation.source == flags && operation.condition != Condition::other;
    predicated_.has = source.is_answer() ? fork_on(source, operation.condition).if_taken : 0;
  } else if (operation.kind == Kind::choose && predicated_.is_active && operation.target < flags) {
    predicated_.values[operation.target] = Value(source);
  } else if (operation.kind == Kind::call || (operation.target == flags && operation.kind != Kind::bit_and)) {
    predicated_ = {};
  } else if (operation.kind != Kind::store) {
    predicated_.values.erase(operation.target);
  }
}

void Tracer::apply(const Operation& operation, const Value& source) {
  // What a choice leaves as it was is not on the condition.
  const auto& other =
      operation.kind == Kind::choose ? state_.registers[operation.other] : read(operation.other);
  switch (operation.kind) {
    case Kind::add: {
      auto value = plus(source, operation.number);
      // The first half of an address may have passed for a flag.
      if (operation.number != 0 && value.is_answer() && is_address(value))
        value = Value::constant(value.offset);
      if (tested() != 0 && is_name(value)) named_ |= tested();
      // Scratch registers hold an instruction's operands, which are no results.
      const bool is_result = value.is_constant() && !value.is_answer() && operation.target < flags;
      return set(operation.target,
                 is_result ? controlled_constant(value, outcomes_[block_], makes_sure_answers()) : value);
    }
    case Kind::sum:
      source.is_constant() ? note_index(source, other) : note_index(other, source);
      return set(operation.target, sum_of(source, other));
    case Kind::mix:
      if (tested() != 0) note_address_in_use(other);
      return set(operation.target, is_variant(source) || is_variant(other)
                                       ? Value::answer(meanings_.anything(), false)
                                       : mixed(source, other));
    case Kind::bit_and:
    case Kind::bit_or:
    case Kind::bit_xor:
      return set(operation.target, logic(operation, source, other));
    case Kind::compare:
    case Kind::compare_unsigned: {
      const auto value = logic(operation, source, other);
      last_comparison_ = {};
      if (source.is_answer() && other.is_answer())
        last_comparison_ = {operation.kind, operation.width, cases_of(source, meanings_),
                            cases_of(other, meanings_), value.cases};
      return set(operation.target, value);
    }
    case Kind::rotate:
      return set(operation.target, rotated(source, operation.number, 8 * operation.width));
    case Kind::choose: {
      auto value = choose(operation, source, other);
      // GCC's resolvers ask for several features by the least of their flags.
      if (value.cases != nullptr && state_.registers[flags].cases == last_comparison_.result) {
        const auto* least = chosen(last_comparison_, operation.condition, cases_of(source, meanings_),
                                   cases_of(other, meanings_));
        if (least != nullptr) value.cases = least;
      }
      return set(operation.target, value);
    }
    case Kind::load:
      return set(operation.target,
                 probe_ != nullptr && !instruction_->calls
                     ? probed_by_load(operation)
                     : from_outside(load(place_at(source, operation.number), operation.width)));
    case Kind::store:
      return store(
          place_at(source, operation.number), operation.width,
          probe_ != nullptr && !instruction_->calls ? some_flags() : state_.registers[operation.target]);
    case Kind::test:
      return note_test(as_tested(source), operation.condition);
    case Kind::call:
      state_.registers[convention_.result] = enter_callee(true);
      state_.registers[flags] = {};
  }
}

}  // namespace rootsmith::cpu
