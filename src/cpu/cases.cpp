#include "cpu/cases.hpp"

#include <algorithm>
#include <utility>

#include "elf/bytes.hpp"

namespace rootsmith::cpu {
namespace {

constexpr std::size_t most_cases = 16;

// A comparison leaves 0 for equal sides, and else these bits. ARM reads the second as a sign.
constexpr std::uint64_t is_unequal = bit(62), is_less = bit(31), is_below = bit(30);

Features in_every(const Cases& cases) {
  auto all = ~Features{0};
  for (const auto& each : cases.all) all &= each.is_mark ? all : each.has;
  return all;
}

std::uint64_t compared(std::uint64_t left, std::uint64_t right, unsigned width, bool is_signed) {
  const auto size = 8 * width;
  if (((left ^ right) & low_bits(size)) == 0) return 0;
  const auto signed_of = [&](std::uint64_t it) { return static_cast<std::int64_t>(sign_extend(it, size)); };
  const bool below = (left & low_bits(size)) < (right & low_bits(size));
  const bool less = is_signed ? signed_of(left) < signed_of(right) : below;
  return is_unequal | (less ? is_less : 0) | (below ? is_below : 0);
}

std::uint64_t computed(Operation::Kind kind, unsigned width, std::uint64_t left, std::uint64_t right) {
  switch (kind) {
    case Operation::Kind::bit_and:
      return left & right;
    case Operation::Kind::bit_or:
      return left | right;
    case Operation::Kind::bit_xor:
      return left ^ right;
    case Operation::Kind::compare:
    case Operation::Kind::compare_unsigned:
      return compared(left, right, width, kind == Operation::Kind::compare);
    default:
      return left + right;
  }
}

std::optional<bool> holds(Condition condition, std::uint64_t number) {
  using enum Condition;
  if (condition == zero || condition == nonzero) return (number == 0) == (condition == zero);
  const bool is_of_comparison = (number & ~(is_less | is_below)) == is_unequal;
  const bool is_unsigned = condition >= below;
  // Any other result is compared with 0. Its width is not known, so only a small one has a sure sign.
  const bool is_small = number + 128 < 256 || number >> 7 == low_bits(32 - 7);
  if (condition == other || (!is_of_comparison && number != 0 && (is_unsigned || !is_small)))
    return std::nullopt;
  const bool is_lower = (number & (is_unsigned ? is_below : is_less)) != 0;
  if (condition == negative || condition == below) return is_lower;
  if (condition == nonnegative || condition == not_below) return !is_lower;
  return (!is_lower && number != 0) == (condition == greater || condition == above);
}

}  // namespace

Features shared_by(Features left, Features right) {
  return left == right || left == 0 || right == 0 ? left & right : (left & right) | some_other_feature;
}

const Cases* kept(Meanings& meanings, std::vector<Case> all) {
  std::ranges::sort(all, {}, &Case::number);
  Cases cases;
  for (const auto& each : all) {
    if (cases.all.empty() || cases.all.back().number != each.number) cases.all.push_back(each);
    auto& same = cases.all.back();
    if (same.is_mark) same = each;
    if (!each.is_mark) same.has = shared_by(same.has, each.has);
  }
  return cases.all.size() <= most_cases ? meanings.keep(std::move(cases)) : nullptr;
}

const Cases* merged(const Cases* left, const Cases* right) {
  if (left == nullptr || right == nullptr || left == right) return left == right ? left : nullptr;
  auto all = left->all;
  all.insert(all.end(), right->all.begin(), right->all.end());
  return kept(*left->owner, std::move(all));
}

const Cases* on_way_with(const Cases* cases, Features features) {
  if (cases == nullptr || features == 0) return cases;
  auto all = cases->all;
  for (auto& each : all) each.has |= features;
  return kept(*cases->owner, std::move(all));
}

const Cases* combined(Operation::Kind kind, unsigned width, const Cases* left, const Cases* right) {
  if (left == nullptr || right == nullptr) return nullptr;
  // What every number vouches for comes from a test whose outcome is unclear. It says nothing of the result
  // if the other side varies too.
  const bool both_vary = left->all.size() > 1 && right->all.size() > 1;
  const auto unclear = both_vary ? in_every(*left) ^ in_every(*right) : 0;
  std::vector<Case> all;
  for (const auto& one : left->all) {
    for (const auto& other : right->all) {
      const auto has = one.has | other.has;
      all.push_back({computed(kind, width, one.number, other.number),
                     unclear != 0 ? (has & ~unclear) | some_other_feature : has,
                     one.is_mark || other.is_mark});
    }
  }
  return kept(*left->owner, std::move(all));
}

const Cases* rotated(const Cases* cases, unsigned count, unsigned size) {
  if (cases == nullptr) return nullptr;
  auto all = cases->all;
  for (auto& each : all) each.number = rotated_bits(each.number, count, size);
  return kept(*cases->owner, std::move(all));
}

const Cases* chosen(const Comparison& comparison, Condition condition, const Cases* first,
                    const Cases* second) {
  const auto& [kind, width, left, right, result] = comparison;
  if (result == nullptr || std::minmax(left, right) != std::minmax(first, second)) return nullptr;
  std::vector<Case> all;
  for (const auto& one : left->all) {
    for (const auto& other : right->all) {
      const auto is_so = holds(condition, computed(kind, width, one.number, other.number));
      if (!is_so) return nullptr;
      all.push_back({*is_so == (first == left) ? one.number : other.number, one.has | other.has});
    }
  }
  return kept(*left->owner, std::move(all));
}

std::optional<std::pair<Features, Features>> sides_of(const Cases& cases, Condition condition) {
  std::optional<Features> if_so, if_not;
  for (const auto& [number, has, is_mark] : cases.all) {
    if (is_mark) continue;
    const auto is_so = holds(condition, number);
    if (!is_so) return std::nullopt;
    auto& side = *is_so ? if_so : if_not;
    side = shared_by(side.value_or(has), has);
  }
  return std::pair(if_so.value_or(0), if_not.value_or(0));
}

bool singles_out_mark(const Cases& cases, Condition condition) {
  const auto mark = std::ranges::find_if(cases.all, &Case::is_mark);
  const auto is_so = mark != cases.all.end() ? holds(condition, mark->number) : std::nullopt;
  return is_so && std::ranges::all_of(cases.all, [&](const Case& each) {
           return holds(condition, each.number) == (each.is_mark == *is_so);
         });
}

Features weakest(const Cases& cases) {
  const auto common = in_every(cases);
  std::optional<Features> least;
  for (const auto& each : cases.all) {
    if (each.has != common && !each.is_mark) least = shared_by(least.value_or(each.has), each.has);
  }
  return least.value_or(common);
}

bool Writes::set(std::uint64_t instruction, const Cases* cases) {
  const auto [known, is_new] = by_instruction_.try_emplace(instruction, cases);
  // A write may depend on what it wrote before, so at some point the cases may only grow.
  constexpr unsigned most_changes = 8;
  if (changes_ > most_changes * by_instruction_.size()) cases = merged(known->second, cases);
  const bool differs = std::exchange(known->second, cases) != cases || is_new;
  changes_ += differs ? 1 : 0;
  return differs;
}

const Cases* Writes::written() const {
  const auto* all = by_instruction_.empty() ? nullptr : by_instruction_.begin()->second;
  for (const auto& each : by_instruction_) all = merged(all, each.second);
  return all;
}

const Cases* Writes::cases(std::uint64_t at_first) const {
  const auto* written = this->written();
  if (written == nullptr) return nullptr;
  auto all = written->all;
  for (const auto number : {std::uint64_t{0}, at_first}) {
    // It is not known whether a write comes first, so a number that one vouches for is only in doubt.
    if (std::ranges::count(written->all, number, &Case::number) > 0)
      all.push_back({number, some_other_feature});
    else
      all.push_back({number});
  }
  return kept(*written->owner, std::move(all));
}

}  // namespace rootsmith::cpu
