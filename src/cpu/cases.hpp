#pragma once

#include <map>
#include <optional>

#include "cpu/meanings.hpp"

// What a value that is one of a few numbers says about the CPU. Single bits cannot tell that of a level.
//
//     level = avx512 ? 3 : avx2 ? 2 : sse4 ? 1 : 0;    0: nothing, 1: sse4, 2: avx2, 3: avx512
//     if (level >= 2) wide();                          2 and 3 pass, and both have avx2
//     if (level != 0) wide();                          1 passes too, so this vouches only for sse4
//
// An operation is done on each number. Where two come out the same, only what both have is kept.
namespace rootsmith::cpu {

// What a CPU has if it has either. If both come from tests, so does that.
Features shared_by(Features left, Features right);

// In all of these, null stands for numbers that are too many, or not known.
const Cases* kept(Meanings& meanings, std::vector<Case> all);
// The value is one of either's numbers.
const Cases* merged(const Cases* left, const Cases* right);
// On a way that only a CPU with those features takes.
const Cases* on_way_with(const Cases* cases, Features features);
// `kind` is a sum, logic, or a comparison of that width.
const Cases* combined(Operation::Kind kind, unsigned width, const Cases* left, const Cases* right);
const Cases* rotated(const Cases* cases, unsigned count, unsigned size);

struct Comparison {
  Operation::Kind kind = Operation::Kind::compare;
  unsigned width = 0;
  const Cases* left = nullptr;
  const Cases* right = nullptr;
  const Cases* result = nullptr;
};

// A choice between the two that were compared, such as the least of them: `first` if the condition holds.
const Cases* chosen(const Comparison& comparison, Condition condition, const Cases* first,
                    const Cases* second);

// What a CPU has if the condition holds, and if not. None if the numbers do not decide the condition.
std::optional<std::pair<Features, Features>> sides_of(const Cases& cases, Condition condition);
// Whether the condition tells a mark from all other numbers.
bool singles_out_mark(const Cases& cases, Condition condition);
// The least that any test can tell from them.
Features weakest(const Cases& cases);

// What instructions put in one variable, field, argument or result.
class Writes {
 public:
  // Replaces what was known of that instruction. Returns whether that differs.
  bool set(std::uint64_t instruction, const Cases* cases);
  const Cases* written() const;
  // With 0, which anything may leave there, and the number that it starts with.
  const Cases* cases(std::uint64_t at_first = 0) const;

  bool operator==(const Writes&) const = default;

 private:
  std::map<std::uint64_t, const Cases*> by_instruction_;
  unsigned changes_ = 0;
};

}  // namespace rootsmith::cpu
