#include "audit/hardening/machine.hpp"
#include "elf/bytes.hpp"

namespace rootsmith::audit::hardening {
namespace {

constexpr unsigned sp = 31;
constexpr std::uint32_t bti_c = 0xd503245f, paciasp = 0xd503233f, pacibsp = 0xd503237f;

// 0, which is no instruction, past the end.
std::uint32_t word_in(std::string_view code, std::size_t index) {
  return code.size() < 4 * index + 4 ? 0 : Cursor(code.substr(4 * index), false).number(4);
}

bool is_adrp(std::uint32_t word, unsigned to) { return (word & 0x9f00001f) == (0x90000000 | to); }

std::optional<Step> read_aarch64(std::string_view code, std::uint64_t address) {
  if (code.size() < 4) return std::nullopt;
  const auto word = word_in(code, 0);
  const auto is = [&](std::uint32_t mask, std::uint32_t value) { return (word & mask) == value; };
  const unsigned d = word & 31, n = word >> 5 & 31, m = word >> 16 & 31;
  const auto leads = [&](Step::Kind kind, unsigned shift, unsigned bits) {
    return Step{.kind = kind, .size = 4, .target = address + 4 * sign_extend(word >> shift, bits)};
  };
  const auto copy = [&](unsigned from) {
    return Step{.kind = Step::Kind::copy, .size = 4, .to = d, .from = from};
  };
  if (is(0xfc000000, 0x94000000)) return leads(Step::Kind::call, 0, 26);  // bl
  if (is(0xfc000000, 0x14000000)) return leads(Step::Kind::jump, 0, 26);  // b
  if (is(0xff000000, 0x54000000) || is(0x7e000000, 0x34000000))
    return leads(Step::Kind::branch, 5, 19);                                         // b.cc, cbz
  if (is(0x7e000000, 0x36000000)) return leads(Step::Kind::branch, 5, 14);           // tbz
  if (is(0xfe600000, 0xd6200000)) return Step{.kind = Step::Kind::call, .size = 4};  // blr
  if (is(0xfe000000, 0xd6000000)) return Step{.kind = Step::Kind::jump, .size = 4};  // br, ret
  if (is(0x3f800000, 0x11000000) || is(0xfffffc00, 0x93407c00)) return copy(n);  // add or sub a number, sxtw
  if (is(0x7fe0ffe0, 0x2a0003e0) && m != 31) return copy(m);                     // mov
  Step step{.size = 4, .overwritten = 1U << d};
  step.grows_frame = is(0xffe003ff, 0xcb2003ff) || (is(0xffe003e0, 0xcb2003e0) && d != sp);  // sub from sp
  // adds and subs, which cmp is, and ccmp
  if (is(0x3f000000, 0x31000000) || is(0x3f000000, 0x2b000000) || is(0x3fe00000, 0x3a400000))
    step.compared = 1U << n | (is(0x3f000000, 0x31000000) ? 0 : 1U << m);
  if (is(0x0a000000, 0x08000000)) {
    // Loads and stores. A store, and what only touches vector registers, overwrites nothing.
    const bool is_pair = is(0x38000000, 0x28000000);
    const bool is_store =
        is_pair ? is(1U << 22, 0) : is(0x38c00000, 0x38000000) && !is(0x01200c00, 0x00200000);
    if (is_pair) step.overwritten |= 1U << (word >> 10 & 31);
    if (is_store || is(1U << 26, 1U << 26)) step.overwritten = 0;
    step.restores = n == sp;
  }
  return step;
}

// The place that "adrp xA, PAGE; ldr xB, [xA, OFFSET]" reads, where these are the words from `index` on. Else
// 0.
std::uint64_t place_loaded(std::string_view code, std::uint64_t address, std::size_t index, unsigned a,
                           unsigned b) {
  const auto page = word_in(code, index), load = word_in(code, index + 1);
  if (!is_adrp(page, a) || (load & 0xffc003ff) != (0xf9400000 | a << 5 | b)) return 0;
  const auto pages = sign_extend((page >> 5 & 0x7ffff) << 2 | (page >> 29 & 3), 21);
  return ((address + 4 * index) & ~std::uint64_t{0xfff}) + (pages << 12) +
         std::uint64_t{8} * (load >> 10 & 0xfff);
}

std::uint64_t slot_of_aarch64_stub(std::string_view code, std::uint64_t address) {
  return place_loaded(code, address, word_in(code, 0) == bti_c ? 1 : 0, 16, 17);
}

// main is the first argument of the libc's start-up function. Only the way in which a PIE loads it is known.
Step find_aarch64_main(std::string_view code, std::uint64_t address) {
  Step step;
  for (std::size_t i = 0; i < 12 && step.slot == 0; ++i) step.slot = place_loaded(code, address, i, 0, 0);
  return step;
}

// libgcc's atomic operations have a pad in any build, and then read a flag through x16.
bool has_aarch64_landing_pad(std::string_view code) {
  const auto first = word_in(code, 0);
  return first == paciasp || first == pacibsp || (first == bti_c && !is_adrp(word_in(code, 1), 16));
}

}  // namespace

const Machine aarch64{.read = read_aarch64,
                      .slot_of_stub = slot_of_aarch64_stub,
                      .find_main = find_aarch64_main,
                      .has_landing_pad = has_aarch64_landing_pad,
                      .stack_pointer = sp,
                      .result = 0,
                      .arguments = {0, 1, 2, 3, 4, 5},
                      .kept_by_calls = 0x3ff80000};

}  // namespace rootsmith::audit::hardening
