#pragma once

#include <optional>

#include "cpu/meanings.hpp"

// A *probe* asks the CPU or the system what the CPU has. This is what is known of each kind.
namespace rootsmith::cpu {

// Of the register `result` after x86's cpuid. With no leaf, it may be any leaf's.
const Meaning* meaning_of_cpuid(Meanings& meanings, std::optional<std::uint64_t> leaf, Register result);

// Of getauxval's result. With no type, it may be any type's.
const Meaning* meaning_of_auxv(Meanings& meanings, std::uint16_t machine, std::optional<std::uint64_t> type);

// Of aarch64's ID_AA64ISAR0_EL1. A comparison of a field with more than 0 stands for all its levels.
const Meaning* meaning_of_isar0(Meanings& meanings);

// Of the word that __builtin_cpu_supports reads, at this offset in libgcc's and compiler-rt's __cpu_model.
const Meaning* meaning_of_cpu_model(Meanings& meanings);
// Of a word of __cpu_features2, which has the features that came after the first 32.
const Meaning* meaning_of_cpu_features2(Meanings& meanings, std::size_t word);
inline constexpr std::size_t words_in_cpu_features2 = 4;
// Of a word in which Rust's library keeps what `is_x86_feature_detected!` and its kin say.
const Meaning* meaning_of_rust_cache(Meanings& meanings, std::uint16_t machine, bool is_first_word);
inline constexpr std::uint64_t features_in_cpu_model = 12;
// An object only names those variables, so these addresses stand in for them.
inline constexpr std::uint64_t unlinked_cpu_model = 0xfff00000, unlinked_cpu_features2 = 0xfff00100;

bool is_getauxval(std::string_view name);
// A variable or a function of a well-known library, whose bits are the CPU's features.
bool describes_cpu(std::string_view name, std::uint16_t machine);
// Whether it names a variable of the environment that stands in for the CPU's own answer, as a library offers
// for its tests. Whoever sets one vouches for the CPU.
bool stands_in_for_cpu(std::string_view name);
// Its name has a word such as `cpu` or `simd`, so it may tell what the CPU has.
bool may_describe_cpu(std::string_view name);
// Its name has a word such as `avx2` or `haswell`, so its callers may be meant to test the CPU.
bool is_named_for_a_cpu(std::string_view name);
// An entry point of GCC's or glibc's libraries that, by the ABI, only code for the feature calls.
bool is_for_callers_with_the_feature(std::string_view name);

}  // namespace rootsmith::cpu
