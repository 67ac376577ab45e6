#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "cpu/features.hpp"
#include "elf/file.hpp"

namespace rootsmith::cpu {

// Executable bytes. On ARM, bit 0 of an instruction's address says that it is Thumb.
struct Code {
  std::uint64_t start = 0;
  std::string_view bytes;

  std::uint64_t end() const { return start + bytes.size(); }
  bool holds(std::uint64_t address, std::uint64_t size = 1) const {
    return address - start < bytes.size() && size <= bytes.size() - (address - start);
  }
  // Little-endian. 0 outside the code.
  std::uint32_t number(std::uint64_t address, unsigned size) const {
    if (!holds(address, size)) return 0;
    const auto* at = reinterpret_cast<const std::uint8_t*>(bytes.data()) + (address - start);
    std::uint32_t value = 0;
    for (unsigned i = 0; i < size; ++i) value |= std::uint32_t{at[i]} << 8 * i;
    return value;
  }
};

// Is told of each address that a decoded instruction names.
class Trail {
 public:
  virtual ~Trail() = default;
  virtual void jump(std::uint64_t) {}
  virtual void call(std::uint64_t) {}
  // It reads these bytes.
  virtual void data(std::uint64_t, std::uint64_t) {}
  // It computes this address, which may be of code or of data.
  virtual void pointer(std::uint64_t) {}
  virtual void store(std::uint64_t) {}
};

enum class Flow { next, call, stop, invalid };

struct Step {
  unsigned size = 0;
  Flow flow = Flow::next;
  Features needs = 0;
  // This very instruction is known to run only where the CPU has it.
  bool guarded = false;
  // For bytes that may be data: above 0 for what data seldom looks like, below for what programs seldom hold.
  int evidence = 0;
  // It asks the CPU what it can do.
  bool probes = false;
  // It jumps to an address that it has computed.
  bool is_indirect = false;
  // It returns on some condition.
  bool may_return = false;
};

// Remembers a little about registers from one instruction to the next.
class Decoder {
 public:
  virtual ~Decoder() = default;
  virtual Step decode(const Code& code, std::uint64_t address, Trail& trail) = 0;
  // Of an instruction that needs a feature.
  virtual std::string name(const Code& code, std::uint64_t address) const = 0;
  // The size of the filler at an address, or 0.
  virtual unsigned padding(const Code& code, std::uint64_t address) const = 0;
  virtual void translate(const Code& code, std::uint64_t address, Operations& out) = 0;
};

struct Addressing {
  // The file is loaded at a fixed address, so a plain constant may be a pointer.
  bool is_fixed = false;
  // See elf::table_base.
  std::uint64_t table_base = 0;
  // Sorted. The fields of an object for i386 that hold an addend, where others hold 0.
  std::vector<std::uint64_t> unlinked;
  // Gives the byte order and the function descriptors. Null stands for a little-endian file with no
  // descriptors.
  const elf::File* file = nullptr;
};

std::unique_ptr<Decoder> arm_decoder(const Addressing& addressing);
std::unique_ptr<Decoder> aarch64_decoder(const Addressing& addressing);
std::unique_ptr<Decoder> i386_decoder(const Addressing& addressing);
std::unique_ptr<Decoder> loongarch64_decoder(const Addressing& addressing);
std::unique_ptr<Decoder> ppc64_decoder(const Addressing& addressing);
std::unique_ptr<Decoder> riscv64_decoder(const Addressing& addressing);
std::unique_ptr<Decoder> s390x_decoder(const Addressing& addressing);
std::unique_ptr<Decoder> x86_64_decoder(const Addressing& addressing);

// A class of fixed-width instructions.
struct Pattern {
  std::uint32_t mask;
  std::uint32_t value;
  Features needs;
  const char* name;
  bool guarded = false;
};

// Finds the first pattern that matches, among the few that fit a word's top byte.
class PatternIndex {
 public:
  explicit PatternIndex(std::span<const Pattern> patterns) {
    for (std::uint32_t top = 0; top < 256; ++top) {
      for (const auto& pattern : patterns) {
        if ((top & pattern.mask >> 24) == pattern.value >> 24) buckets_[top].push_back(pattern);
      }
    }
  }

  const Pattern* find(std::uint32_t word) const {
    for (const auto& pattern : buckets_[word >> 24]) {
      if ((word & pattern.mask) == pattern.value) return &pattern;
    }
    return nullptr;
  }

 private:
  std::vector<Pattern> buckets_[256];
};

}  // namespace rootsmith::cpu
