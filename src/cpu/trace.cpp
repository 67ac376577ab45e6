#include "cpu/trace.hpp"

#include <elf.h>

#include <bit>
#include <utility>

#include "cpu/probes.hpp"
#include "cpu/spread.hpp"

namespace rootsmith::cpu {
namespace {

using Base = Value::Base;
using Kind = Operation::Kind;

bool is_ordered(Condition condition) {
  return condition == Condition::other || condition == Condition::greater ||
         condition == Condition::not_greater;
}

bool is_one_bit(const Value& value) { return !value.is_constant() && std::has_single_bit(~value.zeros); }

class Tracer {
 public:
  Tracer(Program& program, std::size_t function, Facts& facts)
      : program_(program),
        file_(program.file),
        graph_(program.graph),
        node_(graph_.nodes[function]),
        body_(program.body_of(function)),
        facts_(facts),
        meanings_(facts.meanings),
        summary_(facts.functions[function]),
        convention_(family_of(file_.machine)->convention),
        probes_(graph_.probes_in({node_.start, node_.end})),
        is_prober_(!probes_.empty() || summary_.reads_description ||
                   std::ranges::any_of(
                       summary_.given,
                       [](const auto& each) { return each.second.is_raw && each.second.is_answer(); })),
        outcomes_(body_.blocks.size()),
        all_outcomes_(outcomes_) {}

  Tests run() {
    if (body_.blocks.empty()) return {};
    translate();
    for (int round = 0; round < 4; ++round) {
      pass();
      auto outcomes = outcomes_of(body_, sure_forks_);
      auto all_outcomes = sure_forks_.size() == tests_.forks.size() && tests_.refusals.empty()
                              ? outcomes
                              : outcomes_of(body_, tests_.forks, tests_.refusals);
      if (outcomes == outcomes_ && all_outcomes == all_outcomes_) break;
      outcomes_ = std::move(outcomes);
      all_outcomes_ = std::move(all_outcomes);
    }
    if (rust_cache_ != nullptr) result_ = Value::answer(rust_cache_, true);
    block_ = 0;
    if (result_) note_result(*result_);
    if (result_ && !node_.is_main && !node_.is_start && may_be_accessor(node_)) lose(named_);
    note_demands();
    if (node_.is_resolver) tests_.fallback = pick_of_oldest_cpu();
    return std::move(tests_);
  }

 private:
  void translate() {
    const auto& code = program_.listing.region_of(node_.start)->code;
    for (const auto& instruction : body_.instructions) {
      starts_.push_back(static_cast<std::uint32_t>(operations_.all.size()));
      program_.listing.decoder->translate(code, instruction.address, operations_);
    }
    starts_.push_back(static_cast<std::uint32_t>(operations_.all.size()));
    // A function that takes the address of a structure within its first argument may read its fields from the
    // outer one.
    for (const auto& each : std::span(operations_.all).first(starts_[body_.blocks[0].end])) {
      if (each.kind == Kind::add && each.source == convention_.arguments[0] && each.number < 1 << 16 &&
          each.number >= Facts::common_offsets)
        inner_structures_.push_back(each.number);
    }
  }

  State at_entry() {
    State state{.is_big_endian = file_.big_endian};
    for (const auto each : convention_.arguments)
      state.registers[each] = from_outside({.is_plain = node_.is_main});
    state.registers[always_zero] = Value::constant(0);
    state.registers[convention_.stack] = {.base = Base::stack, .is_plain = true};
    for (const auto& [each, meaning] : summary_.arguments) {
      if (!facts_.distrusted.arguments.contains({node_.start, each}))
        state.registers[each] = Value::answer(meaning, false);
    }
    for (const auto& [offset, meaning] : summary_.stack_arguments) {
      if (!facts_.distrusted.stack_arguments.contains({node_.start, offset}))
        state.store(offset, 4, Value::answer(meaning, false));
    }
    for (const auto& [each, value] : summary_.given) state.registers[each] = value;
    if (node_.is_resolver && file_.machine != EM_X86_64 && file_.machine != EM_386)
      state.registers[convention_.arguments[0]] = raw(meaning_of_auxv(meanings_, file_.machine, AT_HWCAP));
    return state;
  }

  void pass() {
    std::vector<std::unique_ptr<State>> states(body_.blocks.size());
    states[0] = std::make_unique<State>(at_entry());
    records_ = false;
    for (std::set<std::uint32_t> todo{0}; !todo.empty();) {
      const auto index = todo.extract(todo.begin()).value();
      run_block(index, *states[index]);
      for (const auto next : body_.blocks[index].next) {
        std::optional<State> vouched;
        if (is_way_with_feature(index, next)) vouched.emplace(state_).forget_forced_bits();
        const auto& after = vouched ? *vouched : state_;
        if (states[next] ? states[next]->join(after) : bool(states[next] = std::make_unique<State>(after)))
          todo.insert(next);
      }
    }
    records_ = true;
    tests_ = {.told = std::move(tests_.told)};
    sure_forks_.clear();
    result_.reset();
    rust_cache_ = nullptr;
    for (std::uint32_t index = 0; index < states.size(); ++index) {
      if (states[index]) run_block(index, *states[index]);
    }
  }

  // Where a resolver takes the address that it returns if every test fails. 0 if that is not known.
  std::uint64_t pick_of_oldest_cpu() {
    records_ = false;
    is_on_oldest_cpu_ = true;
    state_ = at_entry();
    for (std::uint32_t index = 0, steps = 0; steps < body_.blocks.size(); ++steps) {
      run_block(index, State(state_));
      const auto ways = body_.blocks[index].own_next();
      if (ways.empty()) return instruction_->returns ? state_.registers[convention_.result].taken_at : 0;
      const auto fork = std::ranges::find(tests_.forks, index, &Fork::block);
      const auto lacks_feature = [&](std::uint32_t next) {
        return ways.size() == 1 ? !body_.blocks[index].forks
                                : fork != tests_.forks.end() && fork->away_from(body_, next) != 0 &&
                                      fork->towards(body_, next) == 0;
      };
      const auto way = std::ranges::find_if(ways, lacks_feature);
      if (way == ways.end()) break;
      index = *way;
    }
    return 0;
  }

  void run_block(std::uint32_t index, const State& before) {
    state_ = before;
    block_ = index;
    const auto& block = body_.blocks[index];
    for (auto i = block.first; i < block.end; ++i) {
      instruction_ = &body_.instructions[i];
      const auto operations = std::span(operations_.all).subspan(starts_[i], starts_[i + 1] - starts_[i]);
      start_instruction(operations);
      for (const auto& operation : operations) apply(operation);
    }
    if (!records_ || (!instruction_->returns && !instruction_->leaves)) return;
    auto result = instruction_->leaves ? enter_callee(false) : state_.registers[convention_.result];
    if (all_outcomes_[block_].has != 0) result.forced = 0;
    result_ = result_ ? either(*result_, result) : result;
  }

  void lose(Features features) {
    if (records_ && !node_.is_resolver && !node_.is_of_libc && !summary_.serves_prober)
      facts_.escaped |= features;
  }

  // What the tests that lead here are about, sure or not.
  Features tested() const { return all_outcomes_[block_].has | all_outcomes_[block_].lacks; }

  // Doubts

  // By the tests that the last pass found. If it is not known which outcome has the feature, both count.
  bool is_way_with_feature(std::uint32_t block, std::uint32_t next) const {
    const auto fork = std::ranges::lower_bound(tests_.forks, block, {}, &Fork::block);
    return fork != tests_.forks.end() && fork->block == block &&
           (fork->towards(body_, next) | (fork->if_taken & fork->if_not)) != 0;
  }

  // A value from memory or from a call may be an option, unless it is an answer. A function that is there to
  // ask the CPU is trusted, as it often gets parts of the answer in ways that are not followed.
  Value from_outside(Value value) const {
    if (!value.is_answer() && !value.is_pure && !is_trusted()) value.forced = ~value.zeros;
    return value;
  }

  bool is_trusted() const { return is_prober_ && !node_.is_main; }

  // Whether to put the value in a place with that meaning may claim a feature that the CPU lacks.
  bool overrides(const Value& value, const Meaning* meaning) const {
    if (!records_ || meaning == nullptr || node_.vouched != 0 || all_outcomes_[block_].has != 0) return false;
    // A prober may set a bit on every CPU, to say that the word is filled in.
    const auto marks = is_trusted() && value.is_answer() && !value.is_constant() ? value.ones : 0;
    return (value.forced & ~marks & bits_that_vouch(meaning)) != 0;
  }

  void note_override(const Value& place, unsigned width, const Value& value) {
    if (place.base == Base::unknown && overrides(value, facts_.field(place.offset, width)))
      tests_.doubts.fields.emplace(place.offset, width);
    // What a vector register holds is not known, and is mostly zeros.
    if (!place.is_constant() || width > 8 || !overrides(value, facts_.variable(place.offset, width))) return;
    for (unsigned i = 0; i < width; ++i) tests_.doubts.variables.insert(place.offset + i);
  }

  // The value that the current instruction tests, or no answer if an earlier run put this test in doubt.
  Value as_tested(const Value& value) {
    if (!value.is_answer()) return value;
    if (facts_.distrusted.tests.contains(instruction_->address)) return {};
    if (records_ && value.is_doubtful()) tests_.doubts.tests.insert(instruction_->address);
    return value;
  }

  // Probes

  // The place of the current instruction's edge, if it only puts an address in a register.
  std::uint64_t address_taken(std::span<const Operation> operations) const {
    const auto moves = [](const Operation& each) {
      return each.kind == Kind::add || each.kind == Kind::load;
    };
    const auto edges = graph_.edges_in(instruction_->range());
    return !edges.empty() && !edges[0].calls && std::ranges::all_of(operations, moves) ? edges[0].address : 0;
  }

  void start_instruction(std::span<const Operation> operations) {
    takes_at_ = node_.is_resolver || file_.is_object() ? address_taken(operations) : 0;
    const auto probe = std::ranges::lower_bound(probes_, instruction_->address, {}, &Probe::address);
    probe_ = probe != probes_.end() && probe->address < instruction_->range().second ? &*probe : nullptr;
    if (probe_ == nullptr) return;
    probe_loads_ = std::ranges::count(operations, Kind::load, &Operation::kind) > 0;
    const bool is_cpuid = probe_->kind == Probe::Kind::instruction;
    const auto& question = state_.registers[is_cpuid ? 0 : convention_.arguments[0]];
    // The leaf of cpuid or the type of getauxval is in a register, except on i386 and behind ARM's stubs.
    question_ = question.is_constant() ? std::optional(question.offset) : std::nullopt;
  }

  static Value raw(const Meaning* meaning) {
    return {.is_sure = meaning != nullptr,
            .is_pure = true,
            .is_raw = true,
            .is_plain = meaning == nullptr,
            .meaning = meaning};
  }

  // A library's symbol may be the flags or a pointer to them, so this value serves as both.
  Value some_flags() {
    auto value = raw(meanings_.any_flags());
    value.base = Base::answers;
    return value;
  }

  Value probed(Register target, std::uint64_t offset = 0) {
    if (probe_->kind == Probe::Kind::getauxval)
      return raw(meaning_of_auxv(meanings_, file_.machine, question_));
    if (probe_->kind == Probe::Kind::flag_word) return some_flags();
    if (file_.machine == EM_X86_64 || file_.machine == EM_386)
      return raw(meaning_of_cpuid(meanings_, question_, target));
    if (file_.machine != EM_PPC64) return raw(meanings_.any_flags());
    // glibc's thread control block has AT_HWCAP and AT_HWCAP2 in one word, and then the platform.
    if (offset + 0x7068 >= 8) return raw(meanings_.anything());
    const auto* either_half = meaning_of_auxv(meanings_, EM_PPC64, std::nullopt);
    return raw(united(either_half, shifted(either_half, 32)));
  }

  // An object reads __cpu_model or __cpu_features2 at an offset from its name, or first loads its address.
  Value probed_by_load(const Operation& load) {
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

  // Registers

  bool is_address(const Value& value) const {
    return value.is_constant() && value.offset >= 1024 && !file_.loaded_at(value.offset).empty();
  }

  bool is_data_address(const Value& value) const {
    return value.is_constant() && value.offset >= 1024 && program_.listing.region_of(value.offset) == nullptr;
  }

  // The address of a text, such as "avx2".
  bool is_name(const Value& value) const {
    return value.is_constant() && file_.section_name_at(value.offset).starts_with(".rodata");
  }

  // To compare a pointer with a variant is to ask which was picked.
  bool is_variant(const Value& value) {
    if (!value.is_constant() || value.offset < 1024 || file_.is_object() ||
        program_.listing.region_of(value.offset) == nullptr)
      return false;
    const auto& node = graph_.nodes[graph_.function_at(value.offset)];
    tests_.awaits_picks |= node.start == value.offset && !node.picked;
    return node.start == value.offset && node.picked;
  }

  void set(Register target, Value value) {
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
    old =
        probe_ != nullptr && !instruction_->calls && !probe_loads_ && target < flags ? probed(target) : value;
  }

  // Bits that are forced to 1 or to 0 after a test say which way it went.
  Value controlled(Value value, std::uint64_t ones, std::uint64_t zeros, Outcome outcome, bool is_sure) {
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

  bool makes_sure_answers() const { return is_prober_ || node_.is_small(); }

  Value controlled_constant(const Value& value, Outcome outcome, bool is_sure) {
    return controlled(value, value.offset, value.offset == 0 ? ~std::uint64_t{0} : 0, outcome, is_sure);
  }

  Value logic(const Operation& operation, const Value& left, const Value& right) {
    // Whether two flags differ does not say which is set.
    if (operation.kind == Kind::bit_xor && is_one_bit(left) && is_one_bit(right) &&
        (left.is_answer() || right.is_answer())) {
      auto value = logic_of(Kind::bit_xor, left, right);
      value.meaning = meanings_.of_bits(~value.zeros, {some_other_feature, some_other_feature});
      return value;
    }
    if (operation.kind == Kind::bit_xor)
      return is_variant(left) || is_variant(right) ? Value::answer(meanings_.anything(), false)
                                                   : logic_of(Kind::bit_xor, left, right);
    auto value = logic_of(operation.kind, left, right);
    const auto& [constant, other] = right.is_constant() ? std::tie(right, left) : std::tie(left, right);
    if (!constant.is_constant()) return value;
    if (operation.kind == Kind::bit_or) return controlled(value, constant.offset, 0, outcomes_[block_], true);
    // A word that is masked may be one of flags, whatever it seemed.
    value.is_plain &= other.is_raw || other.zeros != 0;
    return value;
  }

  // What each outcome of a condition vouches for.
  static Fork fork_on(const Value& value, Condition condition) {
    if (condition == Condition::negative || condition == Condition::nonnegative) {
      const auto sign = sign_of(value);
      if (sign.is_answer())
        return fork_on(sign, condition == Condition::negative ? Condition::nonzero : Condition::zero);
      condition = Condition::other;
    }
    const auto [any_set, if_clear] = as_a_whole(value.meaning);
    const auto if_set = if_any_set(value.meaning, ~value.zeros);
    // A comparison with more than 0 has inverted some bits, and may ask for any level.
    const bool is_with_zero = if_clear == 0 && !sign_of(value).is_answer();
    if (is_with_zero && condition == Condition::greater) condition = Condition::nonzero;
    if (is_with_zero && condition == Condition::not_greater) condition = Condition::zero;
    const auto either_way = is_with_zero ? if_set : any_set | if_clear;
    if (is_ordered(condition)) return {0, either_way, either_way};
    return condition == Condition::nonzero ? Fork{0, if_set, if_clear} : Fork{0, if_clear, if_set};
  }

  void note_test(const Value& value, Condition condition) {
    if (!records_) return;
    const auto& block = body_.blocks[block_];
    const bool ends_block = block.forks && instruction_ == &body_.last_of(block);
    // After a trial, the result of setjmp is an answer, though it comes from the libc.
    if (ends_block && !value.is_answer() && value.is_plain && !node_.may_try_instructions &&
        !node_.asks_by_name)
      tests_.plain_forks.push_back(block_);
    if (!value.is_answer()) return;
    if (!value.is_sure && is_ordered(condition)) return lose(features_in(value.meaning));
    auto fork = fork_on(value, condition);
    fork.block = block_;
    tests_.conditionals.push_back({instruction_->range(), fork.if_taken});
    if (ends_block) tests_.forks.push_back(fork);
    if (ends_block && value.is_sure) sure_forks_.push_back(fork);
  }

  Value choose(const Operation& operation, Value first, Value second) {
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
      return controlled(value, value.ones & ones, value.zeros & zeros & ~(first.zeros & second.zeros),
                        outcome, condition.is_sure);
    };
    auto value =
        either(side(first, {if_first, if_second, if_second}), side(second, {if_second, if_first, if_first}));
    if ((if_first & if_second) != 0) add_to(value.meaning, meanings_.of_bits(ones, {if_first, if_first}));
    return value;
  }

  void apply(const Operation& operation) {
    const auto& source = state_.registers[operation.source];
    const auto& other = state_.registers[operation.other];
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
        return set(operation.target, sum_of(source, other));
      case Kind::mix:
        return set(operation.target, is_variant(source) || is_variant(other)
                                         ? Value::answer(meanings_.anything(), false)
                                         : mixed(source, other));
      case Kind::bit_and:
      case Kind::bit_or:
      case Kind::bit_xor:
        return set(operation.target, logic(operation, source, other));
      case Kind::rotate:
        return set(operation.target, rotated(source, operation.number, 8 * operation.width));
      case Kind::choose:
        return set(operation.target, choose(operation, source, other));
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

  // Memory

  Value place_at(Value base, std::uint64_t offset) const {
    base.offset += offset;
    if (base.is_constant() && file_.bits == 32) base.offset &= 0xffffffff;
    return base;
  }

  Value load_global(std::uint64_t address, unsigned width) {
    if (const auto* region = program_.listing.region_of(address)) {
      // In an object for ARM, the relocation that names a variable is on a constant among the code.
      if (file_.is_object())
        return file_.machine == EM_ARM && !graph_.probes_in({address, address + 2}).empty() ? some_flags()
                                                                                            : Value();
      return width == 4 && !file_.big_endian ? Value::constant(region->code.number(address, 4)) : Value();
    }
    if (const auto* meaning = facts_.variable(address, width)) return Value::answer(meaning, true);
    const auto* pointer = file_.is_object() ? nullptr : graph_.pointer_at(address);
    if (pointer != nullptr && !pointer->is_import()) return {.base = Base::zero, .offset = pointer->target};
    return {};
  }

  Value load_field(const Value& place, unsigned width) {
    // A table that an answer picks a row of.
    if (!is_prober_ || (std::cmp_equal(8 * width, file_.bits) && !node_.is_start))
      lose(features_in(place.meaning));
    for (const auto inner : inner_structures_) facts_.try_inner_offset(inner, place.offset, width);
    const auto* meaning = facts_.field(place.offset, width);
    if (records_ && meaning != nullptr) tests_.read_fields.emplace(place.offset, width);
    return Value::answer(meaning, false);
  }

  Value load(const Value& place, unsigned width) {
    if (place.base == Base::answers) return some_flags();
    auto value = place.base == Base::stack ? state_.load(static_cast<std::int64_t>(place.offset), width)
                 : place.is_constant()     ? load_global(place.offset, width)
                                           : load_field(place, width);
    // A pointer or a size, unless it is then masked.
    value.is_plain |= width == 8 && !value.is_answer();
    if (value.is_answer() && !value.is_constant()) value.zeros |= ~low_bits(8 * width) & ~value.ones;
    return value;
  }

  // Whether the variable already holds an answer, or no other function is seen to write it.
  bool is_own_variable(std::uint64_t address) const {
    const auto writes_it = [&](const Reference& each) {
      return each.to == address && each.kind == Reference::Kind::store &&
             (each.from < node_.start || each.from >= node_.end);
    };
    return facts_.variable(address, 1) != nullptr ||
           (std::ranges::count(graph_.pointers, address, &elf::Pointer::target) == 0 &&
            std::ranges::none_of(program_.listing.references, writes_it));
  }

  // A constant that is stored after a test records the outcome, so it becomes an answer.
  Value as_stored(const Value& place, unsigned width, Value value) {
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
  bool is_cache_of_rust(const Value& place, unsigned width, const Value& value) const {
    return is_prober_ && place.is_constant() && width == 8 && (value.ones & bit(63)) != 0 && value.is_sure &&
           file_.is_rust();
  }

  void store(const Value& place, unsigned width, Value value) {
    if (place.base != Base::stack && !records_) return;
    value = as_stored(place, width, value);
    if (is_cache_of_rust(place, width, value)) {
      value.meaning = meaning_of_rust_cache(meanings_, file_.machine, rust_cache_ == nullptr);
      if (rust_cache_ == nullptr) rust_cache_ = value.meaning;
    }
    if (all_outcomes_[block_].has != 0) value.forced = 0;
    note_override(place, width, value);
    summary_.keeps_answer |= place.base != Base::stack && value.is_answer();
    if (place.base == Base::stack) {
      state_.store(static_cast<std::int64_t>(place.offset), width, value);
      summary_.writes_frame |=
          records_ && value.is_sure && value.is_raw && static_cast<std::int64_t>(place.offset) > 0;
    } else if (summary_.serves_prober && !place.is_constant()) {
      store_in_array();
    } else if (value.is_sure && place.is_constant() && !file_.is_object()) {
      facts_.add_variable(place.offset, width, value.meaning);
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
        lose(points_at_answers(value) ? ~Features{0} : features_in(value.meaning) | tested());
      if (!value.is_sure || place.base != Base::unknown || node_.is_of_libc) return;
      if (is_prober_ && place.offset < Facts::common_offsets) {
        for (unsigned at = 0; at < width; at += 4)
          add_to(summary_.writes_out[place.offset + at],
                 part_of(value.meaning, width, at, std::min(width, 4U), file_.big_endian));
      }
      if (!value.is_raw && width <= 4 && place.offset >= 4)
        facts_.add_field(place.offset, width, value.meaning);
    }
  }

  // The index is not known, but the array's address is in a register.
  void store_in_array() {
    constexpr unsigned words_of_flags = 3;
    for (const auto& value : std::span(state_.registers).first(flags)) {
      for (unsigned i = 0; i < words_of_flags && is_data_address(value); ++i)
        facts_.add_variable(value.offset + 4 * i, 4, meanings_.any_flags());
    }
  }

  bool points_at_answers(const Value& value) const {
    constexpr unsigned start_of_structure = 16;
    return value.is_constant() && value.offset >= 1024 &&
           facts_.variable(value.offset, start_of_structure) != nullptr;
  }

  // Calls

  bool is_in_linkage_table(const Node& node) const {
    return program_.listing.region_of(node.start)->is_linkage_table();
  }

  // The function that the current instruction calls, past the linker's stub if there is one.
  std::optional<std::size_t> callee() const {
    auto range = instruction_->range();
    std::optional<std::size_t> found;
    for (int hops = 0; hops < 2; ++hops) {
      const auto edges = graph_.edges_in(range);
      const auto call =
          std::ranges::find_if(edges, [](const Edge& edge) { return edge.calls && !edge.is_import; });
      if (call == edges.end()) break;
      const auto& node = graph_.nodes[*(found = call->to)];
      if (!is_in_linkage_table(node) || node.compares) break;
      range = {node.start, node.end};
    }
    return found;
  }

  // Code for a feature tells what it calls that the CPU has it.
  const Meaning* handed_in(const Value& value) {
    const bool says_yes = value.is_constant() && value.offset == 1 && node_.is_reached;
    return united(value.meaning, says_yes ? meanings_.of_bits(1, {node_.vouched, 0}) : nullptr);
  }

  void tell(std::size_t index, bool by_call) {
    auto& callee = facts_.functions[index];
    bool is_news = false;
    for (Register each = 0; each < flags; ++each) {
      // Assembly jumps with whatever it has in registers.
      if (each == convention_.stack || (by_call && std::ranges::count(convention_.arguments, each) == 0))
        continue;
      const auto& value = state_.registers[each];
      if (const auto* meaning = handed_in(value))
        is_news |= add_to(callee.arguments[each], meaning) && value.is_sure && !value.is_constant();
      if (const auto known = callee.arguments.find(each);
          known != callee.arguments.end() && overrides(value, known->second))
        tests_.doubts.arguments.emplace(graph_.nodes[index].start, each);
      if (by_call && !is_prober_ && points_at_answers(value) && each == convention_.arguments[0])
        lose(~Features{0});
      if (!by_call || !is_prober_ || !graph_.nodes[index].has_one_caller) continue;
      // An address on the caller's stack means nothing in the callee's frame.
      auto given = value.base == Base::stack ? Value() : value;
      given.forced = 0;
      const auto [known, is_new] = callee.given.try_emplace(each, given);
      const auto old = std::exchange(known->second, either(known->second, given));
      is_news |= is_new ? given.is_answer() : known->second != old;
    }
    const auto top = state_.registers[convention_.stack].offset - (by_call ? convention_.return_address : 0);
    for (const auto& slot : state_.slots) {
      const auto offset = static_cast<std::uint64_t>(slot.offset) - top;
      if (const auto* meaning = offset < 256 ? handed_in(slot.value) : nullptr)
        add_to(callee.stack_arguments[static_cast<std::int64_t>(offset)], meaning);
    }
    for (const auto& [offset, meaning] : callee.stack_arguments) {
      if (overrides(from_outside(state_.load(static_cast<std::int64_t>(top) + offset, 4)), meaning))
        tests_.doubts.stack_arguments.emplace(graph_.nodes[index].start, offset);
    }
    is_news |= is_prober_ && node_.is_start && graph_.nodes[index].is_small() &&
               !std::exchange(callee.serves_prober, true);
    const auto has = outcomes_[block_].has;
    if (graph_.nodes[index].is_small() && graph_.nodes[index].has_one_caller &&
        (has & ~callee.outcome_of) != 0) {
      callee.outcome_of |= has;
      is_news = true;
    }
    if (is_news) tests_.told.insert(index);
  }

  void take_outputs(const Summary& callee) {
    const auto top = state_.registers[convention_.stack].offset;
    if (callee.writes_frame)
      state_.store(static_cast<std::int64_t>(top), 32, Value::answer(meanings_.any_flags(), true));
    for (const auto argument : convention_.arguments) {
      const auto place = state_.registers[argument];
      for (const auto& [offset, meaning] : callee.writes_out) {
        if (place.base == Base::stack)
          state_.store(static_cast<std::int64_t>(place.offset + offset), 4, raw(meaning));
        if (is_data_address(place) && records_ && !file_.is_object())
          facts_.add_variable(place.offset + offset, 4, meaning);
      }
    }
  }

  Value result_of(std::size_t index) {
    const auto& node = graph_.nodes[index];
    if (node.is_of_libc && !node_.is_of_libc) return {.is_plain = true};
    if (const auto known = facts_.functions.find(index); known != facts_.functions.end()) {
      take_outputs(known->second);
      if (records_ && known->second.demands != 0)
        tests_.refusals.push_back({block_, instruction_->range().second, known->second.demands});
      if (known->second.returns_their_address) return some_flags();
      if (known->second.result != nullptr && !facts_.distrusted.results.contains(node.start))
        return Value::answer(known->second.result, true);
    }
    const auto is_plain = [&](int argument) {
      return state_.registers[convention_.arguments[argument]].is_plain;
    };
    if (node.compares && convention_.arguments.size() > 1) return {.is_plain = is_plain(0) && is_plain(1)};
    return {.is_plain = is_in_linkage_table(node) || (!may_be_accessor(node) && !node.leads_to_probe)};
  }

  // Whether the function may do no more than fetch a flag.
  bool may_be_accessor(const Node& node, int depth = 2) const {
    const auto does_more = [&](const Edge& edge) {
      return !edge.is_import &&
             (!edge.calls || depth == 0 || !may_be_accessor(graph_.nodes[edge.to], depth - 1));
    };
    if (!node.is_small()) return node.probes;
    return is_in_linkage_table(node) ||
           std::ranges::none_of(graph_.edges_in({node.start, node.end}), does_more);
  }

  // Whether a function that runs after a test may record that, unseen. A small one is traced, and a variant
  // has other work.
  bool may_note_outcome(std::size_t index) const {
    const auto& node = graph_.nodes[index];
    if (node.is_small() && node.has_one_caller) return false;
    return !has_use_in_loop(program_, index, [](const Use&) { return true; });
  }

  // Hands the arguments to the callee, and returns the callee's result.
  Value enter_callee(bool by_call) {
    const auto index = callee();
    const bool is_own = index && !is_in_linkage_table(graph_.nodes[*index]);
    if (records_ && is_own) tell(*index, by_call);
    if (!is_prober_ && (!index || (is_own && may_note_outcome(*index)))) lose(all_outcomes_[block_].has);
    auto result = index ? result_of(*index) : Value();
    if (summary_.reads_description) result = Value::answer(meanings_.anything(), true);
    if (probe_ != nullptr) result = probed(convention_.result);
    // Compilers keep values in these across a call only to a function that they have seen.
    for (const auto each : convention_.arguments) {
      if (by_call && (!is_own || !graph_.nodes[*index].is_small())) state_.registers[each] = from_outside({});
    }
    return from_outside(result);
  }

  void note_demands() {
    if (node_.is_of_libc || node_.is_resolver) return;
    auto clear_forks = sure_forks_;
    std::erase_if(clear_forks, [](const Fork& each) { return (each.if_taken & each.if_not) != 0; });
    if (clear_forks.empty() && tests_.refusals.empty()) return;
    const auto outcomes = outcomes_of(body_, clear_forks, tests_.refusals);
    const auto is_reached = body_.reached(0, {});
    std::optional<Features> demands;
    for (std::uint32_t i = 0; i < body_.blocks.size(); ++i) {
      const auto& last = body_.last_of(body_.blocks[i]);
      if (!is_reached[i] || (!last.returns && !last.leaves)) continue;
      auto has = outcomes[i].has;
      for (const auto& each : tests_.refusals) has |= each.block == i ? each.features : 0;
      const auto edges = graph_.edges_in(last.range());
      if (edges.empty() || edges[0].is_import || !program_.never_returns(graph_.nodes[edges[0].to].start))
        demands = demands.value_or(has) & has;
    }
    summary_.demands |= demands.value_or(0);
  }

  void note_result(const Value& result) {
    summary_.returns_their_address |=
        node_.is_small() && (points_at_answers(result) || result.base == Base::answers);
    if (!result.is_answer()) return;
    const bool is_followed =
        result.is_sure && result.is_pure && !result.is_constant() && makes_sure_answers();
    if (is_followed) add_to(summary_.result, result.meaning);
    if (is_followed && overrides(result, result.meaning)) tests_.doubts.results.insert(node_.start);
    // A function that has branched on an answer itself may just have left it in the result's register.
    const bool acts =
        !result.is_sure && !tests_.forks.empty() && !program_.uses_in({node_.start, node_.end}).empty();
    if (!node_.is_main && !node_.is_start && !acts && (!is_followed || node_.is_exported))
      lose(features_in(result.meaning));
  }

  Program& program_;
  const elf::File& file_;
  const CallGraph& graph_;
  const Node& node_;
  const Body& body_;
  Facts& facts_;
  Meanings& meanings_;
  Summary& summary_;
  const Convention& convention_;
  std::span<const Probe> probes_;
  bool is_prober_;
  Operations operations_;
  // Where each instruction's operations start, and the last one's end.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint64_t> inner_structures_;
  // By block, of the tests of sure answers, and of all tests.
  std::vector<Outcome> outcomes_, all_outcomes_;

  // Facts are taken only once the states have settled.
  bool records_ = false;
  Tests tests_;
  std::vector<Fork> sure_forks_;
  std::optional<Value> result_;
  // The features by whose tests it picks a text, which may be its result.
  Features named_ = 0;
  // The first word of Rust's cache of features. The function that fills the cache also returns that word.
  const Meaning* rust_cache_ = nullptr;

  State state_;
  std::uint32_t block_ = 0;
  const Body::Instruction* instruction_ = nullptr;
  std::uint64_t takes_at_ = 0;
  // The tracer is on the one way that a CPU with no newer feature takes.
  bool is_on_oldest_cpu_ = false;
  // Null unless the current instruction is a probe.
  const Probe* probe_ = nullptr;
  bool probe_loads_ = false;
  std::optional<std::uint64_t> question_;
};

}  // namespace

Tests trace(Program& program, std::size_t function, Facts& facts) {
  return Tracer(program, function, facts).run();
}

}  // namespace rootsmith::cpu
