// Runs over the blocks until their states settle.
#include <elf.h>

#include "cpu/probes.hpp"
#include "cpu/tracer/tracer.hpp"

namespace rootsmith::cpu {

Tracer::Tracer(Program& program, std::size_t function, Facts& facts)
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

Tests Tracer::run() {
  if (body_.blocks.empty()) return {};
  translate();
  settle();
  if (loads_mark_ && !tests_mark_) {
    expects_marks_ = false;
    outcomes_ = all_outcomes_ = std::vector<Outcome>(body_.blocks.size());
    settle();
  }
  if (rust_cache_ != nullptr) result_ = Value::answer(rust_cache_, true);
  hand_over_writes();
  block_ = 0;
  if (result_) note_result(*result_);
  if (result_ && !node_.is_main && !node_.is_start && may_be_accessor(node_)) lose(named_);
  note_demands();
  if (node_.is_resolver) tests_.fallback = pick_of_oldest_cpu();
  return std::move(tests_);
}

void Tracer::settle() {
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
}

void Tracer::translate() {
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

// As they are where the current instruction runs.
const Cases* Tracer::cases_here(const Value& value) const {
  return node_.reads_stand_in ? nullptr : on_way_with(cases_of(value, meanings_), all_outcomes_[block_].has);
}

// An earlier pass had not yet found all tests, so only what the last one writes counts.
void Tracer::hand_over_writes() {
  for (const auto& each : writes_.variables) facts_.add_variable(each);
  for (const auto& each : writes_.fields) facts_.add_field(each);
  for (const auto& [place, cases] : writes_.arguments) {
    const auto [function, argument, instruction] = place;
    auto& callee = facts_.functions[function];
    if (callee.arguments.contains(argument)) callee.cases_of_arguments[argument].set(instruction, cases);
  }
}

State Tracer::at_entry() {
  State state{.is_big_endian = file_.big_endian};
  for (const auto each : convention_.arguments)
    state.registers[each] = from_outside({.is_plain = node_.is_main});
  state.registers[always_zero] = Value::constant(0);
  state.registers[convention_.stack] = {.base = Base::stack, .is_plain = true};
  for (const auto& [each, meaning] : summary_.arguments) {
    if (!facts_.distrusted.arguments.contains({node_.start, each}))
      state.registers[each] = Value::answer(meaning, false, summary_.cases_of(each));
  }
  for (const auto& [offset, meaning] : summary_.stack_arguments) {
    if (!facts_.distrusted.stack_arguments.contains({node_.start, offset}))
      state.store(offset, 4, Value::answer(meaning, false));
  }
  for (const auto& [each, value] : summary_.given) {
    state.registers[each] = value;
    // `given` also holds what was handed in before the caller's tests were found.
    if (value.is_answer() && !value.is_constant()) state.registers[each].cases = summary_.cases_of(each);
  }
  for (std::uint8_t number = 0; const auto each : convention_.arguments) {
    ++number;
    if (is_prober_ && state.registers[each].base == Base::unknown) state.registers[each].argument = number;
  }
  if (node_.is_resolver && file_.machine != EM_X86_64 && file_.machine != EM_386)
    state.registers[convention_.arguments[0]] = raw(meaning_of_auxv(meanings_, file_.machine, AT_HWCAP));
  if (node_.is_resolver && file_.machine == EM_AARCH64)
    state.registers[convention_.arguments[1]] = {.base = Base::hwcaps};
  return state;
}

void Tracer::pass() {
  std::vector<std::unique_ptr<State>> states(body_.blocks.size());
  states[0] = std::make_unique<State>(at_entry());
  records_ = false;
  for (std::set<std::uint32_t> todo{0}; !todo.empty();) {
    const auto index = todo.extract(todo.begin()).value();
    run_block(index, *states[index]);
    for (const auto next : body_.blocks[index].next) {
      std::optional<State> vouched;
      if (is_way_with_feature(index, next)) vouched.emplace(state_).forget_forced_bits();
      if (const auto features = features_lost_on_way(index, next); features != 0)
        (vouched ? *vouched : vouched.emplace(state_)).note_features(features, meanings_);
      const auto& after = vouched ? *vouched : state_;
      if (states[next] ? states[next]->join(after) : bool(states[next] = std::make_unique<State>(after)))
        todo.insert(next);
    }
  }
  records_ = true;
  tests_ = {.told = std::move(tests_.told)};
  sure_forks_.clear();
  writes_ = {};
  result_.reset();
  rust_cache_ = nullptr;
  for (std::uint32_t index = 0; index < states.size(); ++index) {
    if (states[index]) run_block(index, *states[index]);
  }
}

// Where a resolver takes the address that it returns if every test fails. 0 if that is not known.
std::uint64_t Tracer::pick_of_oldest_cpu() {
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

void Tracer::run_block(std::uint32_t index, const State& before) {
  state_ = before;
  block_ = index;
  predicated_ = {};
  const auto& block = body_.blocks[index];
  for (auto i = block.first; i < block.end; ++i) {
    instruction_ = &body_.instructions[i];
    const auto operations = std::span(operations_.all).subspan(starts_[i], starts_[i + 1] - starts_[i]);
    start_instruction(operations);
    for (const auto& operation : operations) {
      const auto source = read(operation.source);
      apply(operation, source);
      note_predicate(operation, source);
    }
  }
  if (!records_ || (!instruction_->returns && !instruction_->leaves)) return;
  auto result = instruction_->leaves ? enter_callee(false) : read(convention_.result);
  if (all_outcomes_[block_].has != 0) result.forced = 0;
  result.cases = on_way_with(cases_here(result), predicated_.is_active ? predicated_.has : 0);
  result_ = result_ ? either(*result_, result) : result;
}

void Tracer::lose(Features features) {
  if (records_ && !node_.is_resolver && !node_.is_of_libc && !summary_.serves_prober)
    facts_.escaped |= features;
}

// All that an answer may be about. One that was mixed with others keeps only what they share.
Features Tracer::subjects_of(const Value& value) {
  auto all = features_in(value.meaning);
  if (value.cases != nullptr)
    for (const auto& each : value.cases->all) all |= each.has;
  return (all & some_other_feature) != 0 ? ~Features{0} : all;
}

// What the tests that lead here are about, sure or not.
Features Tracer::tested() const { return all_outcomes_[block_].has | all_outcomes_[block_].lacks; }

Tests trace(Program& program, std::size_t function, Facts& facts) {
  return Tracer(program, function, facts).run();
}

}  // namespace rootsmith::cpu
