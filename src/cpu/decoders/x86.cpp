#include <algorithm>
#include <optional>

#include "cpu/decoders/x86_instruction.hpp"
#include "elf/bytes.hpp"

namespace rootsmith::cpu {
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
// The first opcodes as they are in 32-bit mode.
constexpr std::string_view shapes_of_32 =
    "mmmmbz..mmmmbz.x" "mmmmbz..mmmmbz.." "mmmmbzp.mmmmbzp." "mmmmbzp.mmmmbzp."
    "................" "................" "..xmppppzZbB....";
// clang-format on
static_assert(one_byte_shapes.size() == 256 && two_byte_shapes.size() == 256);

class Parser {
 public:
  Parser(const Code& code, std::uint64_t address, bool is_64)
      : available_(code.end() - address),
        bytes_(reinterpret_cast<const std::uint8_t*>(code.bytes.data()) + (address - code.start)),
        is_64_(is_64) {
    // Near the end of the code it reads a padded copy, so that no byte needs a check.
    if (available_ >= sizeof padded_) return;
    std::fill(std::copy_n(bytes_, available_, padded_), std::end(padded_), 0);
    bytes_ = padded_;
  }

  [[gnu::flatten]] Instruction parse() {
    read_prefixes();
    const auto shape = read_opcode();
    if (shape == 'x' || shape == 'p') return {};
    if (shape == 'r') next();
    if (shape == 'm' || shape == 't' || shape == 'B' || shape == 'Z' || shape == 'D') read_operand();
    const auto size = immediate_size(shape);
    if (size == 1 || size == 4) it_.immediate = size == 1 ? sign_extend(bytes_[at_], 8) : long_number();
    const auto total = at_ + size;
    if (total <= longest && total <= available_) it_.size = static_cast<unsigned>(total);
    return it_;
  }

 private:
  static constexpr unsigned longest = 15;

  unsigned next() { return bytes_[at_++]; }
  std::uint64_t long_number() const {
    const auto* at = bytes_ + at_;
    return sign_extend(at[0] | at[1] << 8 | at[2] << 16 | std::uint32_t{at[3]} << 24, 32);
  }

  char shape_of(unsigned opcode) const {
    return (is_64_ || opcode >= shapes_of_32.size() ? one_byte_shapes : shapes_of_32)[opcode];
  }

  void read_prefixes() {
    for (it_.opcode = next(); shape_of(it_.opcode) == 'p' && at_ < longest; it_.opcode = next()) {
      it_.wide = (it_.opcode & 0xf8) == 0x48;
      short_operand_ |= it_.opcode == 0x66;
      short_address_ |= it_.opcode == 0x67;
      if (it_.opcode == 0xf2 || it_.opcode == 0xf3 || (it_.opcode == 0x66 && it_.prefix == 0))
        it_.prefix = it_.opcode;
    }
  }

  char read_opcode() {
    const auto first = it_.opcode;
    if (first == 0xc4 || first == 0xc5 || first == 0x62 || (first == 0x8f && (bytes_[at_] & 0x1f) >= 8)) {
      // In 32-bit mode, the others are les, lds and bound, which no program for Linux has.
      return is_64_ || first == 0x8f || bytes_[at_] >= 0xc0 ? read_vector_opcode(first) : 'x';
    }
    if (first != 0x0f) return shape_of(first);
    it_.opcode = next();
    it_.map = it_.opcode == 0x38 ? 2 : it_.opcode == 0x3a ? 3 : 1;
    if (it_.map == 1) return two_byte_shapes[it_.opcode];
    it_.opcode = next();
    return it_.map == 3 ? 'B' : 'm';
  }

  char read_vector_opcode(unsigned first) {
    constexpr unsigned prefixes[]{0, 0x66, 0xf3, 0xf2};
    if (at_ > 1 && it_.prefix != 0) return 'x';
    it_.encoding = first == 0x62 ? Encoding::evex : first == 0x8f ? Encoding::amd_xop : Encoding::vex;
    it_.map = first == 0xc5 ? 1 : next() & (first == 0x62 ? 0x0f : 0x1f);
    const auto fields = next();
    it_.prefix = prefixes[fields & 3];
    it_.wide = first != 0xc5 && fields >= 0x80;
    it_.vector_length = first == 0x62 ? next() >> 4 & 7 : fields >> 2 & 1;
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
    const unsigned size = mode == 1 ? 1 : mode == 2 || base == 5 ? 4 : 0;
    if (size == 4) it_.displacement = long_number();
    at_ += size;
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
        return (is_64_ ? 8 : 4) / (short_address_ ? 2 : 1);
      case 't':
        return it_.extension() > 1 ? 0 : it_.opcode == 0xf6 ? 1 : operand;
      default:  // extrq and insertq have two
        return it_.encoding == Encoding::legacy && it_.map == 1 && it_.opcode == 0x78 && it_.prefix != 0 ? 2
                                                                                                         : 0;
    }
  }

  std::uint64_t available_;
  const std::uint8_t* bytes_;
  std::uint8_t padded_[32];
  unsigned at_ = 0;
  bool is_64_;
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
  return opcode >> 1 == 0x88 >> 1 || opcode >> 1 == 0xc6 >> 1 || opcode >> 1 == 0x08 >> 1 || opcode == 0xa3 ||
         (opcode >> 2 == 0x80 >> 2 && it.extension() == 1);
}

class X86Decoder : public Decoder {
 public:
  X86Decoder(Addressing addressing, bool is_64) : addressing_(std::move(addressing)), is_64_(is_64) {}

  Step decode(const Code& code, std::uint64_t address, Trail& trail) override {
    if (!code.holds(address)) return {1, Flow::invalid};
    const auto it = Parser(code, address, is_64_).parse();
    if (it.size == 0) return {1, Flow::invalid};
    Step step{it.size, Flow::next, it.may_be_new() ? needs_of(it, code, address, is_64_) : 0};
    const auto next = address + it.size;
    const auto opcode = it.encoding == Encoding::legacy ? it.map << 8 | it.opcode : 0xffff;
    if (opcode < 256)
      step.evidence = one_byte_evidence[opcode] == '+' ? 1 : one_byte_evidence[opcode] == '-' ? -1 : 0;
    if (const auto place = place_of(it, opcode, next)) {
      if (writes_operand(it, opcode)) trail.store(*place);
      // It calls what is there, or reads a constant among the code.
      const bool is_data = opcode == 0xff ? it.extension() == 2 || it.extension() == 4
                                          : code.holds(*place) && opcode != 0x8d && opcode != 0x8b;
      is_data ? trail.data(*place, 1) : trail.pointer(*place);
    }
    step.probes = opcode == 0x1a2;  // cpuid
    // These work only where the system has turned them on, so their users ask first.
    step.guarded = (step.needs & (rtm | shstk | padlock | waitpkg | fsgsbase | keylocker)) != 0;
    const bool jumps = opcode == 0xe9 || opcode == 0xeb;
    // Code that was not optimized jumps to the very next instruction.
    const bool is_linked = (it.immediate != 0 || jumps) &&
                           (it.size < 5 || !std::ranges::binary_search(addressing_.unlinked, next - 4));
    if (opcode == 0xe8) {
      if (is_linked) trail.call(next + it.immediate);
      step.flow = Flow::call;
    } else if (jumps || opcode >> 4 == 0x07 || opcode >> 4 == 0x18 || opcode >> 2 == 0xe0 >> 2) {
      if (is_linked) trail.jump(next + it.immediate);
      if (jumps) step.flow = Flow::stop;
    } else if (opcode == 0xff && it.extension() >= 2 && it.extension() != 6) {
      step.flow = it.extension() == 7 ? Flow::invalid : it.extension() < 4 ? Flow::call : Flow::stop;
      step.is_indirect = step.flow == Flow::stop;
    } else if (opcode == 0xc3 || opcode == 0xc2 || opcode == 0xf4 || opcode == 0xcc || opcode == 0x10b) {
      step.flow = Flow::stop;
    } else if (addressing_.is_fixed && (opcode >> 3 == 0xb8 >> 3 || opcode == 0xc7 || opcode == 0x68)) {
      trail.pointer(it.immediate);
    }
    if (opcode == 0xe8 || opcode == 0xe9 || (opcode == 0x11e && it.prefix == 0xf3)) step.evidence = 2;
    return step;
  }

  std::string name(const Code& code, std::uint64_t address) const override {
    return name_of(code, address, is_64_);
  }

  unsigned padding(const Code& code, std::uint64_t address) const override {
    if (const auto byte = code.number(address, 1); byte == 0 || byte == 0xcc) return 1;
    const auto it = Parser(code, address, is_64_).parse();
    if (it.encoding != Encoding::legacy) return 0;
    // For i386, assemblers fill with `lea 0(%esi), %esi` and its like.
    const bool is_filler = !is_64_ && it.map == 0 &&
                           (it.opcode == 0x8d || (it.opcode == 0x89 && it.on_register())) &&
                           it.displacement == 0 && it.extension() >= 6 &&
                           ((it.modrm & 7) == it.extension() || (it.modrm & 7) == 4) &&
                           (it.on_register() || code.number(address + it.size - 1, 1) == 0);
    return is_filler || (it.map == 0 && it.opcode == 0x90) || (it.map == 1 && it.opcode == 0x1f) ? it.size
                                                                                                 : 0;
  }

  void translate(const Code& code, std::uint64_t address, Operations& out) override {
    x86::translate(code, address, is_64_, out);
  }

 private:
  // Of its operand in memory, where the instruction alone says that.
  std::optional<std::uint64_t> place_of(const Instruction& it, unsigned opcode, std::uint64_t next) {
    const bool is_direct = (it.modrm & 0xc7) == 5;
    // An object's offsets are 0 until it is linked.
    if (is_64_)
      return is_direct && it.displacement != 0 ? std::optional(next + it.displacement) : std::nullopt;
    if (addressing_.is_fixed && (is_direct || opcode >> 2 == 0xa0 >> 2))
      return (is_direct ? it.displacement : it.immediate) & 0xffffffff;
    const auto table = addressing_.table_base;
    if ((opcode == 0x05 || opcode == 0x81) && next + it.immediate - it.size - table <= 1)
      table_register_ = opcode == 0x05 ? 0 : it.modrm & 7;
    // Code and constants lie below the global offset table. Such offsets are in no structure, but a frame has
    // them.
    const auto base = it.modrm & 7;
    const bool is_below = static_cast<std::int64_t>(it.displacement) < 0 && base != 5;
    if (table == 0 || it.modrm >> 6 != 2 || base == 4 || !(is_below || base == table_register_ || base == 3))
      return std::nullopt;
    return table + it.displacement;
  }

  Addressing addressing_;
  bool is_64_;
  unsigned table_register_ = 3;
};

}  // namespace
}  // namespace x86

std::unique_ptr<Decoder> i386_decoder(const Addressing& addressing) {
  return std::make_unique<x86::X86Decoder>(addressing, false);
}

std::unique_ptr<Decoder> x86_64_decoder(const Addressing& addressing) {
  return std::make_unique<x86::X86Decoder>(addressing, true);
}

}  // namespace rootsmith::cpu
