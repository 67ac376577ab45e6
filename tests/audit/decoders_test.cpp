#include <elf.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>
#include <set>

#include "audit/workshop.hpp"
#include "base/pattern.hpp"
#include "cpu/decoder.hpp"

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
  if (machine == EM_RISCV) return false;
  // LLVM accepts ldrht and fixed-point vcvt on ARMv6, and trims a list of VFP registers to those that exist.
  // Only kernels use hvc and the banked registers.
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

// Takes the random words that are valid instructions on the newest CPU. At each CPU level, our decoder must
// reject exactly those that LLVM rejects.
void compare_with_llvm(std::uint16_t machine, const LevelPair& newest, const std::vector<LevelPair>& levels) {
  using namespace cpu;
  const std::size_t count = std::stoul(environment("ROOTSMITH_TEST_WORDS").value_or("10000"));
  const Workshop shop;
  std::mt19937 random(1);
  std::vector<std::uint32_t> words(count);
  std::string text;
  for (auto& word : words) {
    word = random();
    // For RISC-V, the low bits are set so that the word is a 32-bit instruction.
    if (machine == EM_RISCV) word = (word | 3) & ((word & 0x1c) == 0x1c ? ~8U : ~0U);
    text +=
        fmt::format("{:#x} {:#x} {:#x} {:#x}\n", word & 255, word >> 8 & 255, word >> 16 & 255, word >> 24);
  }
  shop.write("words", text);
  const auto valid = known_to_llvm(shop, count, newest.triple, newest.features, true);
  REQUIRE(std::ranges::count(valid, false) > 0);
  const auto decoder = family_of(machine)->make_decoder({});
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

TEST_CASE("the RISC-V decoder agrees with LLVM on random instructions") {
  compare_with_llvm(EM_RISCV, {"", "", "riscv64", "+m,+a,+d,+c,+v,+zba,+zbb,+zbc,+zbs,+zfh"},
                    {{"rv64gc", "", "riscv64", "+m,+a,+d,+c"},
                     {"rv64gc_zba_zbs_zfhmin", "", "riscv64", "+m,+a,+d,+c,+zba,+zbs,+zfhmin"},
                     {"rv64gcv_zbb", "", "riscv64", "+m,+a,+d,+c,+v,+zbb"}});
}

// Returns the index of the first level that has the instruction. An instruction that the decoder calls
// guarded gets no special treatment.
std::size_t level_of(std::uint16_t machine, const Strings& levels, std::string_view bytes) {
  using namespace cpu;
  Trail trail;
  const auto& family = *family_of(machine);
  const auto step = family.make_decoder({})->decode({0, bytes}, 0, trail);
  return std::ranges::count_if(levels, [&](const auto& level) {
    return step.flow == Flow::invalid || (step.needs & ~features_of(family, level, "")) != 0;
  });
}

TEST_CASE("the LoongArch decoder gives each extension its first level") {
  const Strings levels{"loongarch64", "la64v1.0", "la64v1.1", "la664"};
  // These are add.d, vld, amcas.w and xvadd.w.
  const std::uint32_t words[]{0x001098a4, 0x2c0062e0, 0x385914c4, 0x740b0820};
  for (std::size_t i = 0; i < levels.size(); ++i)
    CHECK(level_of(EM_LOONGARCH, levels, {reinterpret_cast<const char*>(&words[i]), 4}) == i);
}

TEST_CASE("the s390x decoder agrees with LLVM on every opcode") {
  const Strings levels{"z196", "zEC12", "z13", "z14", "z15", "z16"};
  std::vector<std::string> instructions;
  std::string text;
  for (unsigned first = 1; first < 256; ++first) {
    for (unsigned rest = 0; rest < 256; ++rest) {
      std::string bytes(first < 64 ? 2 : first < 192 ? 4 : 6, '\0');
      bytes[0] = static_cast<char>(first);
      bytes[first > 0xe0 && first != 0xe5 && first < 0xf0 ? 5 : 1] = static_cast<char>(rest);
      text += fmt::format("[{:#x}]\n", fmt::join(std::vector<std::uint8_t>(bytes.begin(), bytes.end()), " "));
      instructions.push_back(bytes);
    }
  }
  const Workshop shop;
  shop.write("words", text);
  std::vector<std::size_t> firsts(instructions.size());
  for (const auto& level : levels) {
    const auto known = known_to_llvm(shop, instructions.size(),
                                     "s390x -mcpu=" + replace_all(level, "z16", "arch14"), "", false);
    for (std::size_t i = 0; i < known.size(); ++i) firsts[i] += known[i] ? 0 : 1;
  }
  Strings disagreements;
  for (std::size_t i = 0; i < firsts.size(); ++i) {
    if (firsts[i] < levels.size() && level_of(EM_S390, levels, instructions[i]) != firsts[i])
      disagreements.push_back(fmt::format("{:02x} {:02x}", 1 + i / 256, i % 256));
  }
  CHECK(std::ranges::count(firsts, 2) > 100);
  CAPTURE(disagreements);
  CHECK(disagreements.empty());
}

TEST_CASE("the POWER decoder agrees with binutils on every extended opcode") {
  const Strings levels{"power4", "power5", "power6", "power7", "power8", "power9", "power10"};
  std::vector<std::uint32_t> words;
  for (const std::uint32_t primary : {4, 6, 19, 31, 57, 59, 60, 61, 63}) {
    for (std::uint32_t low = 0; low < 2048; ++low) {
      for (const std::uint32_t field : {0, 1, 2, 3, 8, 11, 16, 17, 27, 31})
        words.push_back(primary << 26 | 8 << 21 | field << 16 | low);
    }
  }
  const Workshop shop;
  shop.write("words", {reinterpret_cast<const char*>(words.data()), 4 * words.size()});
  std::vector<Strings> names;
  for (const auto& level : levels) {
    names.push_back(
        split(shop.run("powerpc64le-linux-gnu-objdump -Dz -b binary -m powerpc:common64 -EL -M$1,raw words |"
                       "awk -F '\t' 'NF > 2 { sub(/ .*/, \"\", $3); print $3 }'",
                       {level}),
              '\n'));
  }
  // Older CPUs run the first few of these as mffs or as hints, and only kernels use the rest.
  const Pattern left_out(
      "^(mffs|mtfsfi|icbt|wait|slb|tlb|msg|rfscv|urfid|stop|rmieg|hash|paste|pbt|icswx|(l|st)[bhwd]z?cix)");
  std::set<std::string> disagreements;
  for (std::size_t i = 0; i < words.size(); ++i) {
    // An opcode that one level dropped may have been given to another instruction.
    const std::size_t first =
        names.rend() - std::find_if(names.rbegin(), names.rend(),
                                    [&](const Strings& each) { return each.at(i) == ".long"; });
    if (first == levels.size() || left_out.match(names.back()[i])) continue;
    if (level_of(EM_PPC64, levels, {reinterpret_cast<const char*>(&words[i]), 4}) != first)
      disagreements.insert(names.back()[i]);
  }
  CHECK(std::ranges::count(names.back(), "lxv") > 0);
  CAPTURE(disagreements);
  CHECK(disagreements.empty());
}

}  // namespace
}  // namespace rootsmith::test
