#include "cpu/meanings.hpp"

#include <algorithm>
#include <bit>

namespace rootsmith::cpu {
namespace {

template <typename BitAt>
const Meaning* remade(const Meaning* meaning, const BitAt& bit_at) {
  if (meaning == nullptr) return nullptr;
  Meaning made;
  for (unsigned i = 0; i < 64; ++i) made.bits[i] = bit_at(i);
  return made.bits == meaning->bits ? meaning : meaning->owner->keep(made);
}

Features common_to(Features left, Features right) {
  return left == right ? left : (left & right) | some_other_feature;
}

}  // namespace

std::size_t Meanings::Hash::operator()(const Meaning& meaning) const {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(&meaning.bits), sizeof meaning.bits});
}

const Meaning* Meanings::keep(Meaning meaning) {
  Features any = 0;
  for (auto& [if_set, if_clear] : meaning.bits) any |= (if_set &= ~available_) | (if_clear &= ~available_);
  meaning.owner = this;
  return any == 0 ? nullptr : &*all_.insert(meaning).first;
}

const Cases* Meanings::keep(Cases cases) {
  for (auto& each : cases.all) each.has &= ~available_;
  cases.owner = this;
  return &*cases_.insert(std::move(cases)).first;
}

const Meaning* Meanings::of_bits(std::uint64_t bits, Meaning::Bit each) {
  if (bits == 0 || each == Meaning::Bit()) return nullptr;
  Meaning made;
  for (unsigned i = 0; i < 64; ++i) made.bits[i] = (bits & bit(i)) != 0 ? each : Meaning::Bit();
  return keep(made);
}

const Meaning* united(const Meaning* left, const Meaning* right) {
  if (left == nullptr || right == nullptr || left == right) return left != nullptr ? left : right;
  return remade(left, [&](unsigned i) {
    return Meaning::Bit{left->bits[i].if_set | right->bits[i].if_set,
                        left->bits[i].if_clear | right->bits[i].if_clear};
  });
}

const Meaning* ored(const Meaning* left, const Meaning* right) {
  if (left == nullptr || right == nullptr) return united(left, right);
  return remade(left, [&](unsigned i) {
    const auto &one = left->bits[i], &other = right->bits[i];
    const bool has_both = one.if_set != 0 && other.if_set != 0;
    return Meaning::Bit{has_both ? common_to(one.if_set, other.if_set) : one.if_set | other.if_set,
                        one.if_clear | other.if_clear};
  });
}

const Meaning* masked(const Meaning* meaning, std::uint64_t bits) {
  if (bits == ~std::uint64_t{0}) return meaning;
  return remade(meaning,
                [&](unsigned i) { return (bits & bit(i)) != 0 ? meaning->bits[i] : Meaning::Bit(); });
}

const Meaning* inverted(const Meaning* meaning, std::uint64_t bits) {
  return remade(meaning, [&](unsigned i) {
    const auto& old = meaning->bits[i];
    return (bits & bit(i)) != 0 ? Meaning::Bit{old.if_clear, old.if_set} : old;
  });
}

const Meaning* rotated(const Meaning* meaning, unsigned count, unsigned size) {
  return remade(meaning, [&](unsigned i) {
    return i < size ? meaning->bits[(i + size - count) % size] : Meaning::Bit();
  });
}

const Meaning* shifted(const Meaning* meaning, int count) {
  return remade(meaning,
                [&](unsigned i) { return i - count < 64 ? meaning->bits[i - count] : Meaning::Bit(); });
}

const Meaning* smeared(const Meaning* meaning) {
  const auto [if_set, if_clear] = as_a_whole(meaning);
  return remade(meaning, [all = if_set | if_clear](unsigned) { return Meaning::Bit{all, all}; });
}

Meaning::Bit as_a_whole(const Meaning* meaning) {
  Meaning::Bit whole;
  if (meaning == nullptr) return whole;
  for (const auto& each : meaning->bits) {
    whole.if_set |= each.if_set;
    whole.if_clear |= each.if_clear;
  }
  return whole;
}

std::uint64_t bits_that_vouch(const Meaning* meaning) {
  std::uint64_t bits = 0;
  for (unsigned i = 0; meaning != nullptr && i < 64; ++i)
    bits |= (meaning->bits[i].if_set & ~some_other_feature) != 0 ? bit(i) : 0;
  return bits;
}

Features if_any_set(const Meaning* meaning, std::uint64_t possible) {
  // More bits than these are left only by a mask that is not known, and is taken to be the right one.
  constexpr int most_in_mask = 4;
  const auto all = as_a_whole(meaning).if_set;
  if (all == 0) return 0;
  // That bit only says that the word is filled in.
  if ((possible & bit(63)) != 0 && meaning->bits[63].if_set == some_other_feature) return some_other_feature;
  std::uint64_t telling = 0;
  for (unsigned i = 0; i < 64; ++i) telling |= meaning->bits[i].if_set != 0 ? bit(i) : 0;
  const auto causes = std::popcount(possible) <= most_in_mask ? possible : telling;
  if (std::popcount(causes) > most_in_mask) return all;
  auto common = all;
  for (unsigned i = 0; i < 64; ++i) {
    if ((causes & bit(i)) != 0) common = common_to(common, meaning->bits[i].if_set);
  }
  return common;
}

}  // namespace rootsmith::cpu
