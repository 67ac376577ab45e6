#include "audit/bytes.hpp"
#include "audit/cpu/x86_instruction.hpp"

namespace rootsmith::audit::cpu {
namespace x86 {
namespace {

// What follows each opcode. '.': nothing, 'm': ModRM, 'b', 'w', 'z', 'v': an immediate of 1, 2, 2 or 4, and
// 2, 4 or 8 bytes; capitals: ModRM and that; 'd': 4 bytes, 'e': 3 bytes, 'o': an address, 't': ModRM and, for
// test, an immediate, 'r': two registers; 'p': a prefix; 'x': invalid, or an escape that is dealt with
// before.
// clang-format off
constexpr std::string_view one_byte_shapes =
    "mmmmbzxxmmmmbzxx" "mmmmbzxxmmmmbzxx" "mmmmbzpxmmmmbzpx" "mmmmbzpxmmmmbzpx"
    "pppppppppppppppp" "................" "xxxmppppzZbB...." "bbbbbbbbbbbbbbbb"
    "BZxBmmmmmmmmmmmm" "..........x....." "oooo....bz......" "bbbbbbbbvvvvvvvv"
    "BBw.xxBZe.w..bx." "mmmmxxx.mmmmmmmm" "bbbbbbbbddxb...." "p.pp..tt......mm";
constexpr std::string_view two_byte_shapes =
    "mmmmx.....x.xm.B" "mmmmmmmmmmmmmmmm" "rrrrxxxxmmmmmmmm" "......x.xxxxxxxx"
    "mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmm" "BBBBmmm.mmxxmmmm"
    "dddddddddddddddd" "mmmmmmmmmmmmmmmm" "...mBmmm...mBmmm" "mmmmmmmmmmBmmmmm"
    "mmBmBBBm........" "mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmm";
// clang-format on
static_assert(one_byte_shapes.size() == 256 && two_byte_shapes.size() == 256);

class Parser {
 public:
  Parser(const Code& code, std::uint64_t address) : code_(code), start_(address), at_(address) {}

  Instruction parse() {
    read_prefixes();
    const auto shape = read_opcode();
    if (shape == 'x' || shape == 'p') return {};
    if (shape == 'r') next();
    if (shape == 'm' || shape == 't' || shape == 'B' || shape == 'Z' || shape == 'D') read_operand();
    const auto size = immediate_size(shape);
    if (size == 1 || size == 4) it_.immediate = sign_extend(code_.number(at_, size), 8 * size);
    const auto total = at_ + size - start_;
    if (total <= longest && code_.holds(start_, total)) it_.size = static_cast<unsigned>(total);
    return it_;
  }

 private:
  static constexpr unsigned longest = 15;

  unsigned next() { return code_.number(at_++, 1); }

  void read_prefixes() {
    for (it_.opcode = next(); one_byte_shapes[it_.opcode] == 'p' && at_ - start_ < longest;
         it_.opcode = next()) {
      it_.wide = (it_.opcode & 0xf8) == 0x48;
      short_operand_ |= it_.opcode == 0x66;
      short_address_ |= it_.opcode == 0x67;
      if (it_.opcode == 0xf2 || it_.opcode == 0xf3 || (it_.opcode == 0x66 && it_.prefix == 0))
        it_.prefix = it_.opcode;
    }
  }

  char read_opcode() {
    const auto first = it_.opcode;
    if (first == 0xc4 || first == 0xc5 || first == 0x62 ||
        (first == 0x8f && (code_.number(at_, 1) & 0x1f) >= 8)) {
      return read_vector_opcode(first);
    }
    if (first != 0x0f) return one_byte_shapes[first];
    it_.opcode = next();
    it_.map = it_.opcode == 0x38 ? 2 : it_.opcode == 0x3a ? 3 : 1;
    if (it_.map == 1) return two_byte_shapes[it_.opcode];
    it_.opcode = next();
    return it_.map == 3 ? 'B' : 'm';
  }

  char read_vector_opcode(unsigned first) {
    constexpr unsigned prefixes[]{0, 0x66, 0xf3, 0xf2};
    if (at_ - start_ > 1 && it_.prefix != 0) return 'x';
    it_.encoding = first == 0x62 ? Encoding::evex : first == 0x8f ? Encoding::amd_xop : Encoding::vex;
    it_.map = first == 0xc5 ? 1 : next() & (first == 0x62 ? 0x0f : 0x1f);
    const auto fields = next();
    it_.prefix = prefixes[fields & 3];
    it_.wide = first != 0xc5 && fields >= 0x80;
    it_.long_vector = (fields & 4) != 0;
    if (first == 0x62) next();
    it_.opcode = next();
    if (first == 0x8f) return it_.map == 8 ? 'B' : it_.map == 9 ? 'm' : it_.map == 10 ? 'D' : 'x';
    if (first == 0x62 && (fields & 4) == 0) return 'x';
    if (it_.map == 1) return it_.opcode == 0x77 ? '.' : two_byte_shapes[it_.opcode] == 'B' ? 'B' : 'm';
    if (it_.map == 3) return 'B';
    return it_.map == 2 || (first == 0x62 && (it_.map == 5 || it_.map == 6)) ? 'm' : 'x';
  }

  void read_operand() {
    it_.modrm = next();
    if (it_.on_register()) return;
    const auto mode = it_.modrm >> 6;
    const auto base = (it_.modrm & 7) == 4 ? next() & 7 : it_.modrm & 7;
    if ((it_.modrm & 0xc7) == 5) it_.rip_offset = sign_extend(code_.number(at_, 4), 32);
    at_ += mode == 1 ? 1 : mode == 2 || base == 5 ? 4 : 0;
  }

  unsigned immediate_size(char shape) const {
    const unsigned operand = short_operand_ && !it_.wide ? 2 : 4;
    switch (shape) {
      case 'b':
      case 'B':
        return 1;
      case 'w':
        return 2;
      case 'e':
        return 3;
      case 'd':
      case 'D':
        return 4;
      case 'z':
      case 'Z':
        return operand;
      case 'v':
        return it_.wide ? 8 : operand;
      case 'o':
        return short_address_ ? 4 : 8;
      case 't':
        return it_.extension() > 1 ? 0 : it_.opcode == 0xf6 ? 1 : operand;
      default:  // extrq and insertq have two
        return it_.encoding == Encoding::legacy && it_.map == 1 && it_.opcode == 0x78 && it_.prefix != 0 ? 2
                                                                                                         : 0;
    }
  }

  const Code& code_;
  std::uint64_t start_;
  std::uint64_t at_;
  bool short_operand_ = false;
  bool short_address_ = false;
  Instruction it_;
};

// How each one-byte opcode bears on whether unknown bytes are code: '+' for it, '-' against.
// clang-format off
constexpr std::string_view one_byte_evidence =
    "-..............." "-.-.-...-.-.-..." "................" ".+.............."
    "................" "................" "............----" "................"
    "...+.+...+.+-+--" ".-------...-----" "----............" "................"
    "..-+....-.--.-.-" ".......-........" "---.----....----" ".-...-....--....";
// clang-format on
static_assert(one_byte_evidence.size() == 256);

// mov and or, which is how a variable gets a CPU's features.
bool writes_operand(const Instruction& it, unsigned opcode) {
  return opcode >> 1 == 0x88 >> 1 || opcode >> 1 == 0xc6 >> 1 || opcode >> 1 == 0x08 >> 1 ||
         (opcode >> 2 == 0x80 >> 2 && it.extension() == 1);
}

class X86Decoder : public Decoder {
 public:
  explicit X86Decoder(bool fixed_addresses) : absolute_(fixed_addresses) {}

  Step decode(const Code& code, std::uint64_t address, Trail& trail) override {
    const auto it = parse(code, address);
    if (it.size == 0) return {1, Flow::invalid};
    Step step{it.size, Flow::next, needs_of(it)};
    const auto next = address + it.size;
    const auto opcode = it.encoding == Encoding::legacy ? it.map << 8 | it.opcode : 0xffff;
    if (opcode < 256)
      step.evidence = one_byte_evidence[opcode] == '+' ? 1 : one_byte_evidence[opcode] == '-' ? -1 : 0;
    // An object's offsets are 0 until it is linked.
    if (it.rip_offset != 0) {
      if (writes_operand(it, opcode)) trail.store(next + it.rip_offset);
      opcode == 0x8d || opcode == 0x8b ? trail.pointer(next + it.rip_offset)
                                       : trail.data(next + it.rip_offset, 1);
    }
    step.probes = opcode == 0x1a2;  // cpuid
    // These work only where the system has turned them on, so their users ask first. xgetbv is that question.
    step.guarded = step.needs == rtm || step.needs == shstk || (opcode == 0x101 && step.needs == xsave);
    const bool jumps = opcode == 0xe9 || opcode == 0xeb;
    if (opcode == 0xe8) {
      if (it.immediate != 0) trail.call(next + it.immediate);
      step.flow = Flow::call;
    } else if (jumps || opcode >> 4 == 0x07 || opcode >> 4 == 0x18 || opcode >> 2 == 0xe0 >> 2) {
      if (it.immediate != 0) trail.jump(next + it.immediate);
      if (jumps) step.flow = Flow::stop;
    } else if (opcode == 0xff && it.extension() >= 2 && it.extension() != 6) {
      step.flow = it.extension() == 7 ? Flow::invalid : it.extension() < 4 ? Flow::call : Flow::stop;
    } else if (opcode == 0xc3 || opcode == 0xc2 || opcode == 0xf4 || opcode == 0xcc || opcode == 0x10b) {
      step.flow = Flow::stop;
    } else if (absolute_ && (opcode >> 3 == 0xb8 >> 3 || opcode == 0xc7)) {
      trail.pointer(it.immediate);
    }
    if (opcode == 0xe8 || opcode == 0xe9 || (opcode == 0x11e && it.prefix == 0xf3)) step.evidence = 2;
    return step;
  }

  std::string name(const Code& code, std::uint64_t address) const override {
    return name_of(parse(code, address));
  }

  unsigned padding(const Code& code, std::uint64_t address) const override {
    if (const auto byte = code.number(address, 1); byte == 0 || byte == 0xcc) return 1;
    const auto it = parse(code, address);
    const bool is_nop = it.encoding == Encoding::legacy &&
                        ((it.map == 0 && it.opcode == 0x90) || (it.map == 1 && it.opcode == 0x1f));
    return is_nop ? it.size : 0;
  }

 private:
  bool absolute_;
};

}  // namespace

Instruction parse(const Code& code, std::uint64_t address) { return Parser(code, address).parse(); }

}  // namespace x86

std::unique_ptr<Decoder> x86_decoder(bool fixed_addresses) {
  return std::make_unique<x86::X86Decoder>(fixed_addresses);
}

}  // namespace rootsmith::audit::cpu
