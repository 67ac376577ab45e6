#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace rootsmith::audit::hardening {

// One instruction, as far as it moves addresses and lengths between registers.
struct Step {
  enum class Kind {
    other,
    // `to` gets `from`, give or take an offset.
    copy,
    call,
    branch,
    // Also a return.
    jump,
  };

  Kind kind = Kind::other;
  unsigned size = 0;
  unsigned to = 0;
  unsigned from = 0;
  // Sets of registers, a bit for each.
  std::uint32_t overwritten = 0;
  std::uint32_t compared = 0;
  // It loads registers from the stack, as an epilogue does.
  bool restores = false;
  bool grows_frame = false;
  // Where it leads, or the place of a pointer to there. 0 if not known.
  std::uint64_t target = 0;
  std::uint64_t slot = 0;
};

struct Machine {
  // `code` starts at `address`. Nothing where that is no instruction.
  std::optional<Step> (*read)(std::string_view code, std::uint64_t address);
  // The place of the pointer that a linker's stub jumps through, or 0.
  std::uint64_t (*slot_of_stub)(std::string_view code, std::uint64_t address);
  // From the code at the entry point: a step that leads to main, or to a pointer to it.
  Step (*find_main)(std::string_view code, std::uint64_t address);
  bool (*has_landing_pad)(std::string_view code);
  unsigned stack_pointer;
  unsigned result;
  std::array<unsigned, 6> arguments;
  std::uint32_t kept_by_calls;
};

extern const Machine x86_64, aarch64;

}  // namespace rootsmith::audit::hardening
