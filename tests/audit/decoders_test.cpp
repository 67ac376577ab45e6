#include <elf.h>
#include <fmt/format.h>

#include <random>

#include "audit/cpu/decoder.hpp"
#include "audit/workshop.hpp"

namespace rootsmith::test {
namespace {

// Has LLVM's disassembler read the words in the file "words", and says which of them it knows.
// `strictly` leaves out those that it calls unpredictable.
std::vector<bool> known_to_llvm(const Workshop& shop, std::size_t count, const std::string& triple,
                                const std::string& features, bool strictly) {
  std::vector<bool> known(count, true);
  const auto lines = shop.run(
      "{ llvm-mc --disassemble -triple=$1 -mattr=$2 words 2>&1 >/dev/null || true; } |"
      " sed -n 's/^words:\\([0-9]*\\):.*warning: '$3'.*/\\1/p'",
      {triple, features, strictly ? "" : "invalid"});
  for (const auto& line : split(lines, '\n')) known.at(std::stoul(line) - 1) = false;
  return known;
}

bool is_left_out(std::uint16_t machine, std::uint32_t word) {
  if (machine == EM_AARCH64) return word >> 16 == 0;  // udf, which no CPU runs
  // LLVM takes ldrht and fixed-point vcvt on ARMv6, and cuts a list of VFP registers to those that exist.
  // hvc and the banked registers are for kernels.
  return (word & 0x0f200090) == 0x00200090 || (word & 0x0fba0e50) == 0x0eba0a40 ||
         (word & 0x0e000f00) == 0x0c000b00 || (word & 0x0ff000f0) == 0x01400070 ||
         (word & 0x0f9002f0) == 0x01000200;
}

struct LevelPair {
  const char* cpu;
  const char* fpu;
  const char* triple;
  const char* features;
};

// Of the random words that are instructions of the newest CPU, a level must lack just those that LLVM says.
void compare_with_llvm(std::uint16_t machine, const LevelPair& newest, const std::vector<LevelPair>& levels) {
  using namespace audit::cpu;
  const std::size_t count = std::stoul(environment("ROOTSMITH_TEST_WORDS").value_or("10000"));
  const Workshop shop;
  std::mt19937 random(1);
  std::vector<std::uint32_t> words(count);
  std::string text;
  for (auto& word : words) {
    word = random();
    text +=
        fmt::format("{:#x} {:#x} {:#x} {:#x}\n", word & 255, word >> 8 & 255, word >> 16 & 255, word >> 24);
  }
  shop.write("words", text);
  const auto valid = known_to_llvm(shop, count, newest.triple, newest.features, true);
  REQUIRE(std::ranges::count(valid, false) > 0);
  const auto decoder = machine == EM_ARM ? arm_decoder(false) : aarch64_decoder();
  for (const auto& level : levels) {
    const auto known = known_to_llvm(shop, count, level.triple, level.features, false);
    const auto available = features_of(*family_of(machine), level.cpu, level.fpu);
    Strings disagreements;
    for (std::size_t i = 0; i < count; ++i) {
      if (!valid[i] || is_left_out(machine, words[i])) continue;
      Trail trail;
      const auto step = decoder->decode({0, {reinterpret_cast<const char*>(&words[i]), 4}}, 0, trail);
      const bool accepted = step.flow != Flow::invalid && (step.needs & ~available) == 0;
      if (accepted != known[i])
        disagreements.push_back(fmt::format("{}{:08x}", accepted ? '+' : '-', words[i]));
    }
    CAPTURE(level.cpu, level.fpu, disagreements);
    CHECK(disagreements.empty());
  }
}

TEST_CASE("the AArch64 decoder agrees with LLVM on random instructions") {
  compare_with_llvm(EM_AARCH64,
                    {"", "", "aarch64", "+v8.8a,+sve2,+fullfp16,+fp16fml,+aes,+sha3,+sm4,+mte,+ls64"},
                    {{"armv8-a", "", "aarch64", "+v8a"},
                     {"armv8.1-a", "", "aarch64", "+v8.1a"},
                     {"armv8.2-a+sve", "", "aarch64", "+v8.2a,+sve,+complxnum"},
                     {"armv8.4-a", "", "aarch64", "+v8.4a"},
                     {"armv8.6-a+fp16", "", "aarch64", "+v8.6a,+fullfp16,+fp16fml"}});
}

TEST_CASE("the ARM decoder agrees with LLVM on random instructions") {
  compare_with_llvm(EM_ARM, {"", "", "armv8a", "+neon,+fp-armv8,+crc,+crypto"},
                    {{"armv6k", "vfpv2", "armv6k", "+vfp2"},
                     {"armv7-a", "vfpv3-d16", "armv7a", "-neon,-d32,+vfp3d16"},
                     {"armv7-a", "neon", "armv7a", "+neon"}});
}

}  // namespace
}  // namespace rootsmith::test
