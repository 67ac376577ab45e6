#pragma once

#include <array>

#include "elf/file.hpp"

// What a function passes to those that it calls.
namespace rootsmith::audit::hardening {

struct Function {
  // Empty in a stripped file, unless it is exported or is main.
  std::string_view name;
  std::uint64_t address = 0;
  std::string_view code;
  bool is_global = false;
};

// Without the entry point and the linker's stubs.
std::vector<Function> functions_of(const elf::File& file);

struct Call {
  enum class Value {
    unknown,
    stack_address,
    // An argument or a call's result that nothing has compared since.
    unchecked,
  };

  // Empty if it has no name.
  std::string_view callee;
  // What each argument is on every path to the call.
  std::array<Value, 6> arguments{};
  // Whether some argument is a stack address on at least one path to the call.
  bool passes_stack_address = false;
  // The caller has an array of variable length, or uses alloca.
  bool has_variable_frame = false;
};

struct Machine;

class CallReader {
 public:
  explicit CallReader(const elf::File& file);

  // Whether it knows the file's machine. If not, it finds no calls.
  bool can_read() const { return machine_ != nullptr; }
  std::vector<Call> calls_in(const Function& function) const;
  // Whether it starts as code does that is compiled with control-flow marks.
  bool has_landing_pad(const Function& function) const;

 private:
  std::string_view name_at(std::uint64_t address) const;

  const elf::File& file_;
  const Machine* machine_;
  // By the address of a function, or of a relocation that names one.
  std::map<std::uint64_t, std::string_view> functions_, relocated_;
};

}  // namespace rootsmith::audit::hardening
