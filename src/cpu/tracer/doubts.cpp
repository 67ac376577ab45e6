// Finds the values that may claim a feature for another reason than the CPU.
#include "cpu/tracer/tracer.hpp"

namespace rootsmith::cpu {

// By the tests that the last pass found. If it is not known which outcome has the feature, both count.
bool Tracer::is_way_with_feature(std::uint32_t block, std::uint32_t next) const {
  const auto fork = std::ranges::lower_bound(tests_.forks, block, {}, &Fork::block);
  return fork != tests_.forks.end() && fork->block == block &&
         (fork->towards(body_, next) | (fork->if_taken & fork->if_not)) != 0;
}

// The features that this way has, and another way to the same block lacks.
Features Tracer::features_lost_on_way(std::uint32_t block, std::uint32_t next) const {
  const auto fork = std::ranges::lower_bound(tests_.forks, block, {}, &Fork::block);
  const auto gained = fork != tests_.forks.end() && fork->block == block ? fork->towards(body_, next) : 0;
  return (all_outcomes_[block].has | gained) & ~all_outcomes_[next].has;
}

// A value from memory or from a call may be an option, unless it is an answer. A function that is there to
// ask the CPU is trusted, as it often gets parts of the answer in ways that are not followed.
Value Tracer::from_outside(Value value) const {
  if (!value.is_answer() && !value.is_pure && !is_trusted()) value.forced = ~value.zeros;
  return value;
}

bool Tracer::is_trusted() const { return is_prober_ && !node_.is_main; }

// Whether to put the value in a place with that meaning may claim a feature that the CPU lacks.
bool Tracer::overrides(const Value& value, const Meaning* meaning, bool has_cases) const {
  if (!records_ || meaning == nullptr || node_.vouched != 0 || all_outcomes_[block_].has != 0) return false;
  // The cases take in each answer. Any other number may pass a test of a level.
  if (has_cases) return !value.is_answer() && value.forced != 0;
  // A prober may set a bit on every CPU, to say that the word is filled in.
  const auto marks = is_trusted() && value.is_answer() && !value.is_constant() ? value.ones : 0;
  return (value.forced & ~marks & bits_that_vouch(meaning)) != 0;
}

void Tracer::note_override(const Value& place, unsigned width, const Value& value) {
  if (place.base == Base::unknown && overrides(value, facts_.field(place.offset, width),
                                               facts_.cases_of_field(place.offset, width) != nullptr))
    tests_.doubts.fields.emplace(place.offset, width);
  // What a vector register holds is not known, and is mostly zeros.
  if (!place.is_constant() || width > 8 ||
      !overrides(value, facts_.variable(place.offset, width), facts_.is_one_of_few_numbers(place.offset)))
    return;
  for (unsigned i = 0; i < width; ++i) tests_.doubts.variables.insert(place.offset + i);
}

// The value that the current instruction tests, or no answer if an earlier run put this test in doubt.
Value Tracer::as_tested(Value value) {
  if (!value.is_answer()) return value;
  if (node_.reads_stand_in) value.cases = nullptr;
  if (facts_.distrusted.tests.contains(instruction_->address)) return {};
  if (records_ && value.is_doubtful()) tests_.doubts.tests.insert(instruction_->address);
  return value;
}

}  // namespace rootsmith::cpu
