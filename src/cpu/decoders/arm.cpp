#include <algorithm>
#include <bit>
#include <optional>

#include "cpu/decoders/arm_patterns.hpp"
#include "cpu/decoders/operations_of.hpp"
#include "elf/bytes.hpp"

namespace rootsmith::cpu {
namespace arm {
namespace {

constexpr unsigned ip_register = 12, link_register = 14, pc_register = 15;
constexpr std::uint32_t always = 14;

bool is_wide(std::uint32_t half) { return half >= 0xe800; }
std::uint32_t wide_at(const Code& code, std::uint64_t pc) {
  return code.number(pc, 2) << 16 | code.number(pc + 2, 2);
}
std::uint64_t offset_from(std::uint64_t base, std::uint64_t offset, bool up) {
  return up ? base + offset : base - offset;
}

// Compilers put constants and switch tables among ARM code, so this finds them as it goes.
class ArmDecoder : public Decoder {
 public:
  explicit ArmDecoder(const Addressing& addressing)
      : absolute_(addressing.is_fixed), offset_table_(addressing.table_base) {}

  Step decode(const Code& code, std::uint64_t address, Trail& trail) override {
    code_ = &code;
    trail_ = &trail;
    if (address != expected_) {
      conditional_left_ = 0;
      cases_ = 0;
      std::ranges::fill(values_, std::nullopt);
    }
    const auto step = (address & 1) != 0 ? decode_thumb(address - 1) : decode_arm(address);
    expected_ = address + step.size;
    return step;
  }

  std::string name(const Code& code, std::uint64_t address) const override {
    const auto half = code.number(address - 1, 2);
    const auto pattern = (address & 1) == 0 ? classify_arm(code.number(address, 4))
                         : is_wide(half)    ? classify_wide_thumb(wide_at(code, address - 1))
                                            : classify_narrow_thumb(half);
    return pattern.name != nullptr ? pattern.name : "";
  }

  unsigned padding(const Code& code, std::uint64_t address) const override {
    if (address % 2 != 0) return 1;
    const auto word = code.number(address, 4);
    if (address % 4 == 0 && (word == 0 || word == 0xe320f000 || word == 0xe1a00000)) return 4;
    if (word == 0x8000f3af) return 4;
    const auto half = code.number(address, 2);
    // lld fills with 0xd4.
    return half == 0xbf00 || half == 0x46c0 || ((half == 0 || half == 0xd4d4) && address % 4 != 0) ? 2 : 0;
  }

  void translate(const Code& code, std::uint64_t address, Operations& out) override {
    (translator_ ? *translator_ : translator_.emplace()).translate(code, address, out);
  }

 private:
  Step decode_arm(std::uint64_t pc) {
    if (pc % 4 != 0 || !code_->holds(pc, 4)) return {4, Flow::invalid};
    const auto word = code_->number(pc, 4);
    const auto pattern = classify_arm(word);
    Step step{4, Flow::next, pattern.needs, pattern.guarded};
    const auto condition = word >> 28;
    if ((word & 0x0e000000) == 0x0a000000) {
      auto target = pc + 8 + sign_extend(word, 24) * 4;
      const bool links = condition == 15 || (word & 0x01000000) != 0;
      if (condition == 15) target += (word >> 23 & 2) + 1;
      if (target != pc) links ? trail_->call(target) : trail_->jump(target);
      step.flow = links ? Flow::call : condition == always ? Flow::stop : Flow::next;
      step.evidence = condition == always ? 2 : 0;
    } else if (condition == 15) {
      if (pattern.name == nullptr) step.evidence = -1;
    } else if ((word & 0x0ffffff0) == 0x012fff30) {  // blx
      step.flow = Flow::call;
    } else if ((word & 0x0ff000f0) == 0x07f000f0) {  // udf
      step.flow = Flow::stop;
    } else if (pattern.needs != thumb2 && writes_pc(word)) {
      follow_arm_switch(word, pc);
      const bool links = code_->number(pc - 4, 4) == 0xe1a0e00f;  // after mov lr, pc
      step.flow = links ? Flow::call : condition == always ? Flow::stop : Flow::next;
      step.may_return = step.flow == Flow::next;
      step.evidence = word == 0xe12fff1e || word >> 16 == 0xe8bd || word == 0xe49df004 ? 2 : 0;
    } else {
      follow_arm_operands(word, pc);
      // Data has every condition; code that follows no comparison has one.
      if (condition != always && pc != expected_) step.evidence = -1;
    }
    return step;
  }

  static bool writes_pc(std::uint32_t word) {
    if ((word & 0x0ffffff0) == 0x012fff10 || (word & 0x0e108000) == 0x08108000) return true;  // bx, ldm
    if ((word >> 12 & 15) != pc_register) return false;
    if ((word & 0x0c500000) == 0x04100000) return (word & 0x02000010) != 0x02000010;  // ldr
    const auto operation = word >> 21 & 15;
    return (word & 0x0c000000) == 0 &&
           (operation == 2 || operation == 4 || operation == 13);  // sub, add, mov
  }

  void follow_arm_switch(std::uint32_t word, std::uint64_t pc) {
    if ((word & 0x0ffffff0) == 0x008ff100) {  // add pc, pc, rN, lsl #2, then branches
      trail_->jump(pc + 8);
      const auto last = pc + 4 + 4 * most_cases();
      for (auto at = pc + 8; at < last && code_->number(at, 4) >> 24 == 0xea; at += 4) {
        if (cases_ != 0 || code_->number(at + 4, 4) >> 24 == 0xea) trail_->jump(at + 4);
      }
    } else if ((word & 0xfffff010) == 0xe08ff000) {  // add pc, pc, rN, into an unrolled loop
      trail_->jump(pc + 4);
    } else if ((word & 0x0ffffff0) == 0x079ff100) {  // ldr pc, [pc, rN, lsl #2]
      follow_word_table(pc + 8, 0, 0);
    } else if (word >> 12 == 0xe5bcf && values_[ip_register]) {  // ldr pc, [ip, #N]!
      trail_->data(*values_[ip_register] + (word & 0xfff), 0);
    } else if (word == 0xe51ff004) {  // ldr pc, [pc, #-4]
      trail_->data(pc + 4, 4);
    } else if (table_ == pc + 4) {
      follow_word_table(table_, (word & 0x04000000) != 0 ? 0 : table_, 0);
    }
  }

  void follow_arm_operands(std::uint32_t word, std::uint64_t pc) {
    const unsigned target = word >> 12 & 15;
    const bool up = (word & 0x00800000) != 0;
    const auto constant = std::rotr(word & 0xff, static_cast<int>(word >> 8 & 15) * 2);
    const auto half = (word >> 4 & 0xf000) | (word & 0xfff);
    if ((word & 0x0f7f0000) == 0x051f0000) {
      load_literal(target, offset_from(pc + 8, word & 0xfff, up));
    } else if ((word & 0x0f6f0090) == 0x014f0090 && (word & 0x60) != 0) {  // ldrh, ldrd
      trail_->data(offset_from(pc + 8, (word >> 4 & 0xf0) | (word & 15), up),
                   (word & 0x00100000) != 0 ? 2 : 8);
    } else if ((word & 0x0f3f0e00) == 0x0d1f0a00) {
      load_vfp_literal(word, pc + 8);
    } else if ((word & 0x0fff0000) == 0x028f0000 || (word & 0x0fff0000) == 0x024f0000) {  // adr
      values_[target] = offset_from(pc + 8, constant, up);
      if (target != ip_register) take_address(target, pc, *values_[target]);
    } else if (word >> 12 == 0xe28cc && values_[ip_register]) {  // add ip, ip, as in a linker's stub
      *values_[ip_register] += constant;
    } else if ((word & 0x0fff0ff0) == 0x008f0000) {  // add rD, pc, rM
      add_pc(word & 15, pc + 8);
    } else if ((word & 0x0ff00ff0) == 0x07900000) {
      values_[pc_register] = pc + 8;
      load_by_register(word >> 16 & 15, word & 15);
    } else if ((word & 0x0ff00000) == 0x03500000) {  // cmp
      cases_ = std::uint64_t{constant} + 1;
    } else if ((word & 0x0fb00000) == 0x03000000) {
      move_half(target, half, (word & 0x00400000) != 0);
    }
  }

  Step decode_thumb(std::uint64_t pc) {
    const auto half = code_->number(pc, 2);
    const unsigned size = is_wide(half) ? 4 : 2;
    if (!code_->holds(pc, size)) return {size, Flow::invalid};
    const bool conditional = conditional_left_ > 0;
    if (conditional) --conditional_left_;
    auto step = size == 4 ? decode_wide(wide_at(*code_, pc), pc) : decode_narrow(half, pc);
    step.may_return = conditional && step.flow == Flow::stop;
    if (step.may_return) step.flow = Flow::next;
    return step;
  }

  Step decode_narrow(std::uint32_t half, std::uint64_t pc) {
    Step step{2, Flow::next, classify_narrow_thumb(half).needs};
    const auto literal = ((pc + 4) & ~std::uint64_t{3}) + (half & 0xff) * 4;
    if (half >> 11 == 0x09) {
      load_literal(half >> 8 & 7, literal);
    } else if (half >> 11 == 0x14) {
      take_address(half >> 8 & 7, pc, literal);
    } else if (half >> 9 == 0x2c) {
      load_by_register(half >> 3 & 7, half >> 6 & 7);
    } else if (half >> 11 == 0x05) {
      cases_ = (half & 0xff) + 1;
    } else if (half >> 6 == 0x10a || half >> 8 == 0x45) {  // cmp with a register
      cases_ = 0;
    } else if ((half & 0xff78) == 0x4478) {
      add_pc((half >> 4 & 8) | (half & 7), pc + 4);
    } else if (half >> 11 == 0x1c) {  // b
      trail_->jump(pc + 5 + sign_extend(half, 11) * 2);
      step.flow = Flow::stop;
    } else if (half >> 8 == 0xde) {  // udf
      step.flow = Flow::stop;
    } else if (half >> 12 == 0xd && half >> 8 != 0xdf) {
      trail_->jump(pc + 5 + sign_extend(half, 8) * 2);
    } else if ((half & 0xf500) == 0xb100) {  // cbz
      trail_->jump(pc + 5 + ((half >> 3 & 0x40) | (half >> 2 & 0x3e)));
    } else if (half >> 8 == 0xbf && (half & 15) != 0) {  // it
      conditional_left_ = 4 - std::countr_zero(half);
    } else if ((half & 0xff87) == 0x4780) {  // blx
      step.flow = Flow::call;
    } else if ((half & 0xff87) == 0x4700 || (half & 0xfd87) == 0x4487) {  // bx, add pc, mov pc
      if (half == 0x4778) trail_->jump((pc + 4) & ~std::uint64_t{3});
      if (table_ - pc - 2 <= 2) follow_word_table(table_, table_, 1);
      step.flow = Flow::stop;
      step.evidence = half == 0x4770 ? 2 : 0;
    } else if ((half & 0xf700) == 0xb500) {  // push lr, pop pc
      if (half >> 8 == 0xbd) step.flow = Flow::stop;
      step.evidence = 1;
    } else if (half == 0 || half >> 9 == 0x5b || half >> 8 == 0xb8 || half >> 8 == 0xbe) {
      step.evidence = -1;
    }
    return step;
  }

  Step decode_wide(std::uint32_t word, std::uint64_t pc) {
    const auto pattern = classify_wide_thumb(word);
    Step step{4, Flow::next, pattern.needs, pattern.guarded};
    const auto base = (pc + 4) & ~std::uint64_t{3};
    const bool up = (word & 0x00800000) != 0;
    const auto constant = (word >> 15 & 0x800) | (word >> 4 & 0x700) | (word & 0xff);
    if ((word & 0xf8008000) == 0xf0008000) {
      follow_wide_branch(word, pc, step);
    } else if ((word & 0xffffffe0) == 0xe8dff000) {
      follow_byte_table(pc + 4, (word & 0x10) != 0 ? 2 : 1);
      step.flow = Flow::stop;
    } else if ((word & 0xff70f000) == 0xf850f000 || (word & 0xffd08000) == 0xe8908000 ||
               (word & 0xffd08000) == 0xe9108000) {  // ldr pc, ldm with pc
      if (table_ - pc - 4 <= 2) follow_word_table(table_, 0, 1);
      step.flow = Flow::stop;
      step.evidence = word >> 16 == 0xe8bd || word == 0xf85dfb04 ? 2 : 0;
    } else if ((word & 0xff7f0000) == 0xf85f0000) {
      load_literal(word >> 12 & 15, offset_from(base, word & 0xfff, up));
    } else if ((word & 0xfff00ff0) == 0xf8500000) {
      load_by_register(word >> 16 & 15, word & 15);
    } else if ((word & 0xff7f0000) == 0xe95f0000) {  // ldrd
      trail_->data(offset_from(base, (word & 0xff) * 4, up), 8);
    } else if ((word & 0xff3f0e00) == 0xed1f0a00) {
      load_vfp_literal(word, base);
    } else if ((word & 0xfbff8000) == 0xf20f0000 || (word & 0xfbff8000) == 0xf2af0000) {  // adr
      take_address(word >> 8 & 15, pc, offset_from(base, constant, !up));
    } else if ((word & 0xfbf08f00) == 0xf1b00f00) {  // cmp
      cases_ = (constant < 0x400 ? constant & 0xff
                                 : std::rotr((constant & 0x7f) | 0x80, static_cast<int>(constant >> 7))) +
               1;
    } else if ((word & 0xfb708000) == 0xf2400000) {
      move_half(word >> 8 & 15, (word >> 4 & 0xf000) | constant, up);
    } else if (word >> 16 == 0xffff) {
      step.evidence = -3;
    }
    return step;
  }

  void follow_wide_branch(std::uint32_t word, std::uint64_t pc, Step& step) {
    const auto sign = word >> 26 & 1, j1 = word >> 13 & 1, j2 = word >> 11 & 1;
    if ((word & 0x5000) == 0) {
      if ((word & 0xfff0f000) == 0xf7f0a000) step.flow = Flow::stop;  // udf
      if ((word >> 23 & 7) == 7) return;                              // a hint or a barrier
      const auto offset = sign << 19 | j2 << 18 | j1 << 17 | (word >> 5 & 0x1f800) | (word & 0x7ff);
      return trail_->jump(pc + 5 + sign_extend(offset, 20) * 2);
    }
    const auto offset =
        sign << 23 | (j1 ^ sign ^ 1) << 22 | (j2 ^ sign ^ 1) << 21 | (word >> 5 & 0x1ff800) | (word & 0x7ff);
    const auto target = pc + 4 + sign_extend(offset, 24) * 2;
    const bool links = (word & 0x4000) != 0;
    const auto entry = (word & 0x1000) != 0 ? target + 1 : target & ~std::uint64_t{3};
    if (target != pc) links ? trail_->call(entry) : trail_->jump(entry);
    step.flow = links ? Flow::call : Flow::stop;
    step.evidence = 2;
  }

  std::uint64_t most_cases() const { return cases_ != 0 ? cases_ : 4096; }

  // A table ends with its last case, or else where the first of its targets begins.
  void follow_byte_table(std::uint64_t table, unsigned entry_size) {
    auto end = std::min(code_->end(), table + entry_size * most_cases());
    auto at = table;
    for (; at < end; at += entry_size) {
      const auto target = table + 2 * std::uint64_t{code_->number(at, entry_size)};
      if (target <= at) break;
      end = std::min(end, target);
      trail_->jump(target + 1);
    }
    trail_->data(table, at - table);
    cases_ = 0;
  }

  void follow_word_table(std::uint64_t table, std::uint64_t base, unsigned thumb) {
    auto at = table;
    for (auto end = table + 4 * most_cases(); at < end && code_->holds(at, 4); at += 4) {
      const auto target = static_cast<std::uint32_t>(base + code_->number(at, 4));
      if (!code_->holds(target) || (target & 1) != thumb) break;
      if (target > at) end = std::min<std::uint64_t>(end, target - thumb);
      trail_->jump(target);
    }
    trail_->data(table, at - table);
    cases_ = 0;
  }

  void load_literal(unsigned target, std::uint64_t address) {
    trail_->data(address, 4);
    values_[target] = code_->number(address, 4);
    if (absolute_) trail_->pointer(*values_[target]);
  }

  void load_vfp_literal(std::uint32_t word, std::uint64_t base) {
    trail_->data(offset_from(base, (word & 0xff) * 4, (word & 0x00800000) != 0), (word & 0x100) != 0 ? 8 : 4);
  }

  // Looking ahead, compilers take the address of a table or of a 64-bit constant.
  void take_address(unsigned target, std::uint64_t pc, std::uint64_t address) {
    table_ = address;
    values_[target] = address;
    // libgcc's division jumps into an unrolled loop with `mov pc, r2`.
    if (code_->number(pc + 10, 2) == 0x4697) return trail_->jump(address + 1);
    if (address > pc && address % 4 == 0 && target != link_register) {
      trail_->data(address, address % 8 == 0 ? 8 : 4);
    }
    trail_->pointer(address);
  }

  // Position-independent code adds a constant to the address of the global offset table, or to one of its
  // own.
  void load_by_register(unsigned base, unsigned index) {
    const auto offset = values_[index] ? values_[index] : values_[base];
    if (values_[index] && values_[base] && code_->holds(*values_[base])) {
      trail_->pointer(*values_[base] + *values_[index]);
    } else if (offset && offset_table_ != 0 && *offset % 4 == 0 && *offset < 1 << 16) {
      trail_->pointer(offset_table_ + *offset);
    }
    values_[index].reset();
  }

  void add_pc(unsigned source, std::uint64_t pc) {
    if (values_[source]) trail_->pointer(static_cast<std::uint32_t>(pc + *values_[source]));
    values_[source].reset();
  }

  void move_half(unsigned target, std::uint32_t half, bool top) {
    values_[target] = top ? half << 16 | (values_[target].value_or(0) & 0xffff) : half;
    if (top && absolute_) trail_->pointer(*values_[target]);
  }

  const Code* code_ = nullptr;
  Trail* trail_ = nullptr;
  std::uint64_t expected_ = 0;
  int conditional_left_ = 0;
  // From the last comparison with a constant, and the last adr.
  std::uint64_t cases_ = 0;
  std::uint64_t table_ = 0;
  std::optional<std::uint32_t> values_[16];
  bool absolute_;
  std::uint64_t offset_table_;
  std::optional<ArmTranslator> translator_;
};

}  // namespace
}  // namespace arm

std::unique_ptr<Decoder> arm_decoder(const Addressing& addressing) {
  return std::make_unique<arm::ArmDecoder>(addressing);
}

}  // namespace rootsmith::cpu
