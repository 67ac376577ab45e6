#pragma once

#include <set>

#include "cpu/doubts.hpp"
#include "cpu/values.hpp"

// Where a program keeps what it has learned of the CPU. These only grow, so the analysis ends.
namespace rootsmith::cpu {

// What a function is given, and what it gives back.
struct Summary {
  std::map<Register, const Meaning*> arguments;
  // By offset from its stack pointer at its start.
  std::map<std::int64_t, const Meaning*> stack_arguments;
  // If only one function calls it, and that one probes: all that is known of its arguments.
  std::map<Register, Value> given;
  // By register, what the calls hand in.
  std::map<Register, Writes> cases_of_arguments;
  const Meaning* result = nullptr;
  Writes cases_of_result;
  // It puts an answer in a variable or a field, so its result may be only what that left in the register.
  bool keeps_answer = false;
  // Its result is the address of variables that hold answers.
  bool returns_their_address = false;
  // That address, or 0 if it is not known.
  std::uint64_t address_returned = 0;
  // The answers that it writes through a pointer, by that pointer's Value::argument and by offset.
  std::map<std::pair<std::uint8_t, std::uint64_t>, const Meaning*> writes_out;
  // The Value::argument that it hands to cpuid as the leaf, if it asks for no other that is not known.
  std::optional<std::uint8_t> leaf_argument;
  // Go's assembly leaves results in its caller's frame.
  bool writes_frame = false;
  // It reads /proc/cpuinfo, so whatever it calls may answer.
  bool reads_description = false;
  // Each global flag that it sets is a feature of the CPU.
  bool sets_features = false;
  // It is a small helper of a function that probes when the program starts.
  bool serves_prober = false;
  // It returns only on a CPU that has these.
  Features demands = 0;
  // It is small, and tests that vouch for these lead to it.
  Features outcome_of = 0;

  const Cases* cases_of(Register argument) const {
    const auto found = cases_of_arguments.find(argument);
    return found != cases_of_arguments.end() ? found->second.cases() : nullptr;
  }
  bool operator==(const Summary&) const = default;
};

// An instruction puts an answer in a variable or a field.
struct Write {
  std::uint64_t instruction = 0;
  // The variable's address, or the field's offset.
  std::uint64_t place = 0;
  unsigned width = 0;
  const Meaning* meaning = nullptr;
  const Cases* cases = nullptr;
  bool is_of_libc = false;
};

class Facts {
 public:
  Facts(Features available, bool is_big_endian) : meanings(available), is_big_endian_(is_big_endian) {}

  const Meaning* variable(std::uint64_t address, unsigned width) const;
  void add_variable(const Write& write);
  // Null unless all that writes the variable is known, and writes it whole.
  const Writes* writes_of_variable(std::uint64_t address, unsigned width) const;
  bool is_one_of_few_numbers(std::uint64_t address) const;
  // For a word whose layout is known, whatever is seen to be stored there.
  void fix_word(std::uint64_t address, const Meaning* meaning);
  // A field is known only by its offset and its width.
  const Meaning* field(std::uint64_t offset, unsigned width) const;
  void add_field(const Write& write);
  const Cases* cases_of_field(std::uint64_t offset, unsigned width) const;
  // Code may reach the fields of a structure from another that holds it there.
  void try_inner_offset(std::uint64_t inner, std::uint64_t offset, unsigned width);

  // Fields this near the start are in every structure, so their width must agree too.
  static constexpr std::uint64_t common_offsets = 64;

  Meanings meanings;
  // No answer is taken from these places.
  Doubts distrusted;
  std::map<std::size_t, Summary> functions;
  // The bytes of variables whose readers must be traced again.
  std::set<std::uint64_t> changed_variables;
  unsigned changes_of_fields = 0;
  // Answers about these went where they cannot be followed, so any branch may be a test for them.
  Features escaped = 0;

 private:
  const Meaning* field_within(std::uint64_t inner, std::uint64_t offset, unsigned width) const;

  bool is_big_endian_;
  std::set<std::uint64_t> fixed_words_;
  // By byte.
  std::map<std::uint64_t, const Meaning*> variables_;
  std::map<std::pair<std::uint64_t, unsigned>, const Meaning*> fields_;
  // By place and width.
  std::map<std::pair<std::uint64_t, unsigned>, Writes> writes_of_variables_, writes_of_fields_;
  std::set<std::uint64_t> inner_offsets_{0};
};

// Returns whether that changed it.
inline bool add_to(const Meaning*& known, const Meaning* more) {
  const auto* old = known;
  return (known = united(known, more)) != old;
}

}  // namespace rootsmith::cpu
