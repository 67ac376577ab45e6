// What a function hands to others, and gets back.
#include <utility>

#include "cpu/probes.hpp"
#include "cpu/spread.hpp"
#include "cpu/tracer/tracer.hpp"

namespace rootsmith::cpu {

bool Tracer::is_in_linkage_table(const Node& node) const {
  return program_.listing.region_of(node.start)->is_linkage_table();
}

// The function that the current instruction calls, past the linker's stub if there is one.
std::optional<std::size_t> Tracer::callee() const {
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
const Meaning* Tracer::handed_in(const Value& value) {
  const bool says_yes = value.is_constant() && value.offset == 1 && node_.is_reached;
  return united(value.meaning, says_yes ? meanings_.of_bits(1, {node_.vouched, 0}) : nullptr);
}

void Tracer::tell(std::size_t index, bool by_call) {
  auto& callee = facts_.functions[index];
  bool is_news = false;
  for (Register each = 0; each < flags; ++each) {
    // Assembly jumps with whatever it has in registers.
    if (each == convention_.stack || (by_call && std::ranges::count(convention_.arguments, each) == 0))
      continue;
    const auto& value = state_.registers[each];
    const auto* meaning = handed_in(value);
    if (meaning != nullptr)
      is_news |= add_to(callee.arguments[each], meaning) && value.is_sure && !value.is_constant();
    if (meaning != nullptr || (value.is_constant() && !is_address(value)))
      writes_.arguments[{index, each, instruction_->address}] = on_way_with(cases_here(value), node_.vouched);
    if (const auto known = callee.arguments.find(each);
        known != callee.arguments.end() && overrides(value, known->second, callee.cases_of(each) != nullptr))
      tests_.doubts.arguments.emplace(graph_.nodes[index].start, each);
    if (by_call && !is_prober_ && points_at_answers(value) && each == convention_.arguments[0])
      lose(~Features{0});
    if (!by_call || !is_prober_ || !graph_.nodes[index].has_one_caller) continue;
    // An address on the caller's stack means nothing in the callee's frame.
    auto given = value.base == Base::stack ? Value() : value;
    given.forced = given.argument = 0;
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

// A wrapper of cpuid answers for any leaf, but a caller names one.
const Meaning* Tracer::for_leaf_handed_in(const Summary& callee, const Meaning* meaning) {
  if (callee.leaf_argument.value_or(0) == 0) return meaning;
  const auto& leaf = state_.registers[convention_.arguments[*callee.leaf_argument - 1]];
  // 0 and 0x80000000 ask only how many leaves there are.
  if (!leaf.is_constant() && (leaf.zeros & low_bits(31)) != low_bits(31)) return meaning;
  constexpr Register results_of_cpuid = 4;
  for (Register each = 0; each < results_of_cpuid; ++each) {
    if (masked(meaning, low_bits(32)) ==
        masked(meaning_of_cpuid(meanings_, std::nullopt, each), low_bits(32)))
      return meaning_of_cpuid(meanings_, leaf.ones, each);
  }
  return meaning;
}

void Tracer::take_outputs(const Summary& callee) {
  const auto top = state_.registers[convention_.stack].offset;
  if (callee.writes_frame)
    state_.store(static_cast<std::int64_t>(top), 32, Value::answer(meanings_.any_flags(), true));
  for (std::uint8_t number = 0; const auto argument : convention_.arguments) {
    const auto place = state_.registers[argument];
    ++number;
    for (const auto& [target, written] : callee.writes_out) {
      const auto [pointer, offset] = target;
      if (pointer != 0 && pointer != number) continue;
      const auto* meaning = for_leaf_handed_in(callee, written);
      if (place.base == Base::stack)
        state_.store(static_cast<std::int64_t>(place.offset + offset), 4, raw(meaning));
      if (is_data_address(place) && records_ && !file_.is_object())
        add_variable(place.offset + offset, 4, meaning);
    }
  }
}

Value Tracer::result_of(std::size_t index) {
  const auto& node = graph_.nodes[index];
  if (node.is_of_libc && !node_.is_of_libc) return {.is_plain = true};
  if (const auto known = facts_.functions.find(index); known != facts_.functions.end()) {
    take_outputs(known->second);
    if (records_ && known->second.demands != 0)
      tests_.refusals.push_back({block_, instruction_->range().second, known->second.demands});
    if (known->second.address_returned != 0) return Value::constant(known->second.address_returned);
    if (known->second.returns_their_address) return some_flags();
    if (known->second.result != nullptr && !facts_.distrusted.results.contains(node.start))
      return Value::answer(for_leaf_handed_in(known->second, known->second.result), true,
                           known->second.cases_of_result.written());
  }
  const auto is_plain = [&](int argument) {
    return state_.registers[convention_.arguments[argument]].is_plain;
  };
  if (node.compares && convention_.arguments.size() > 1) return {.is_plain = is_plain(0) && is_plain(1)};
  return {.is_plain = is_in_linkage_table(node) || (!may_be_accessor(node) && !node.leads_to_probe)};
}

// Whether the function may do no more than fetch a flag.
bool Tracer::may_be_accessor(const Node& node, int depth) const {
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
bool Tracer::may_note_outcome(std::size_t index) const {
  const auto& node = graph_.nodes[index];
  if (node.is_small() && node.has_one_caller) return false;
  return !has_use_in_loop(program_, index, [](const Use&) { return true; });
}

// A function that gets the address of a flag may set it.
void Tracer::doubt_flags_handed_out() {
  for (const auto each : convention_.arguments) {
    const auto& place = state_.registers[each];
    if (records_ && place.is_constant() && facts_.is_one_of_few_numbers(place.offset))
      tests_.doubts.variables.insert(place.offset);
    for (auto& slot : state_.slots) {
      if (place.base == Base::stack && static_cast<std::uint64_t>(slot.offset) == place.offset &&
          slot.value.is_answer() && cases_of(slot.value, meanings_) != nullptr)
        slot.value = {
            .is_sure = slot.value.is_sure, .meaning = slot.value.meaning, .forced = ~std::uint64_t{0}};
    }
  }
}

// Hands the arguments to the callee, and returns the callee's result.
Value Tracer::enter_callee(bool by_call) {
  const auto index = callee();
  const bool is_own = index && !is_in_linkage_table(graph_.nodes[*index]);
  if (records_ && is_own) tell(*index, by_call);
  if (!is_own || !graph_.nodes[*index].leads_to_probe) doubt_flags_handed_out();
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

void Tracer::note_demands() {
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

void Tracer::note_result(const Value& result) {
  summary_.returns_their_address |=
      node_.is_small() && (points_at_answers(result) || result.base == Base::answers);
  if (summary_.returns_their_address) summary_.address_returned = result.is_constant() ? result.offset : 0;
  if (!result.is_answer()) return;
  const bool is_followed = result.is_sure && result.is_pure && !result.is_constant() && makes_sure_answers();
  if (is_followed) add_to(summary_.result, result.meaning);
  if (summary_.result != nullptr)
    summary_.cases_of_result.set(node_.start, is_followed ? result.cases : nullptr);
  if (is_followed && overrides(result, result.meaning, summary_.cases_of_result.written() != nullptr))
    tests_.doubts.results.insert(node_.start);
  // A function that has branched on an answer itself may just have left it in the result's register.
  const bool acts =
      !result.is_sure && !tests_.forks.empty() && !program_.uses_in({node_.start, node_.end}).empty();
  if (!node_.is_main && !node_.is_start && !acts && (!is_followed || node_.is_exported))
    lose(subjects_of(result));
}

}  // namespace rootsmith::cpu
