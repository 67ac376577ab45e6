#pragma once

#include "cpu/body.hpp"
#include "elf/pointers.hpp"

// Who calls whom, and who takes whose address. A table of pointers is a node too, so that
//
//     static const struct ops fast = {encode_avx2, decode_avx2};
//     if (has_avx2) codec = &fast;
//
// gives an edge from the function to `fast`, and one from there to each of the two. An indirect call has no
// edge: whatever it runs had its address taken somewhere.
namespace rootsmith::cpu {

// A function, or a table of pointers.
struct Node {
  static constexpr std::uint64_t most_small_bytes = 256;

  std::uint64_t start = 0;
  std::uint64_t end = 0;
  // Empty in a stripped file.
  std::string_view name;
  // What the tests on every way to it vouch for. If there is no way, that is everything.
  Features vouched = 0;
  // The node before it on a way with no test, if that is in the same file.
  std::uint32_t exposed_by = UINT32_MAX;
  // Other files can name it.
  bool is_exported = false;
  // The loader runs it.
  bool is_start = false;
  bool is_main = false;
  // The function is part of a static program's libc. What a libc learns of the CPU guards only its own code.
  bool is_of_libc = false;
  bool is_resolver = false;
  bool never_returns = false;
  // The function holds a probe.
  bool probes = false;
  // The function holds a probe, or is a short wrapper of one that does. Code that was not optimized has
  // several layers of such wrappers.
  bool leads_to_probe = false;
  // The function calls another library for more than arithmetic or copying. A variant for a newer CPU seldom
  // does.
  bool uses_library = false;
  // The node is the linker's stub for strcmp or a similar function.
  bool compares = false;
  // A function that calls both sigaction and setjmp may try an instruction and catch the signal.
  bool sets_handler = false;
  bool sets_jump = false;
  // The function runs near code that sets a handler for SIGILL; see trials.hpp.
  bool may_try_instructions = false;
  // It names a feature as Apple's sysctlbyname does. The answer is not followed, so any fork may be on it.
  bool asks_by_name = false;
  // It names a variable for which stands_in_for_cpu holds.
  bool reads_stand_in = false;
  // The function does little but return what a probe said.
  bool answers = false;
  // A resolver or a test of the CPU leads straight to it.
  bool picked = false;
  // It is a table in which code replaces a pointer, so it is a variable and no variant.
  bool is_written = false;
  bool is_reached = false;
  // `is_named`: some edge leads to the node. `is_shared`: an edge from another member of its archive does.
  bool is_named = false;
  bool is_shared = false;
  // All edges to it are calls from one function.
  bool has_one_caller = false;

  bool catches_signals() const { return sets_handler && sets_jump && !is_main; }
  std::uint64_t size() const { return end - start; }
  // A function this short can only pass control to another.
  bool is_stub() const { return size() <= 32; }
  // A small function that reads an answer is taken to be its accessor. A larger one has other work too.
  bool is_small() const { return size() <= most_small_bytes; }
};

struct Edge {
  // The address of the instruction, or of the pointer in a table.
  std::uint64_t address = 0;
  // What the tests within its function vouch for.
  Features vouched = 0;
  std::uint32_t from = 0;
  // A node, or for an import the number of its symbol.
  std::uint32_t to : 29 = 0;
  // It leads to a node of another object.
  bool is_import : 1 = false;
  // False if the edge only takes the address.
  bool calls : 1 = false;
  bool enters_midway : 1 = false;
};

struct Probe {
  enum class Kind : std::uint8_t { instruction, getauxval, flag_word };

  std::uint64_t address = 0;
  Kind kind = Kind::instruction;
};

struct CallGraph {
  // The functions, then the tables, each sorted. Each region starts with a function, so every instruction has
  // one.
  std::vector<Node> nodes;
  std::size_t function_count = 0;
  // Sorted by address.
  std::vector<Edge> edges;
  // The nodes that other objects can name.
  std::map<std::string_view, std::size_t> exports;
  std::vector<elf::Pointer> pointers;
  // Sorted. Where the code asks the CPU or the system what the CPU has, or reads a variable that is known to
  // say so.
  std::vector<Probe> probes;

  std::size_t function_at(std::uint64_t address) const;
  std::span<const Edge> edges_in(Range range) const;
  std::span<const Probe> probes_in(Range range) const;
  // Null if the linker or the loader puts no address there.
  const elf::Pointer* pointer_at(std::uint64_t place) const;
  // Sets Node::leads_to_probe.
  void mark_ways_to_probes();
};

bool is_known_never_to_return(std::string_view name);

CallGraph make_call_graph(const elf::File& file, const Listing& listing);

}  // namespace rootsmith::cpu
