#pragma once

#include "cpu/body.hpp"
#include "elf/pointers.hpp"

namespace rootsmith::cpu {

// A function, or a table of pointers.
struct Node {
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  // Empty in a stripped file.
  std::string_view name;
  // Other files can name it, or it is where a program starts.
  bool is_exported = false;
  bool is_resolver = false;
  bool never_returns = false;
  // It holds a probe.
  bool probes = false;
  // It tests what a probe said. One that `answers` does little else.
  bool tests = false;
  bool answers = false;
  // It holds an instruction that the target lacks, which no test within it guards.
  bool is_newer = false;
  // A resolver or a test of the CPU leads straight to it.
  bool picked = false;
  // It runs only where a resolver or a test of the CPU picked it.
  bool chosen = false;

  // Such a function only leads on to another.
  bool is_stub() const { return end - start <= 32; }
  // A larger one that reads the answer does more than say it.
  bool is_small() const { return end - start <= 256; }
};

struct Edge {
  enum class Choice : std::uint8_t { none, by_test, by_resolver };

  // Of its instruction, or of its place in a table.
  std::uint64_t address = 0;
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  // Instead of `to`, for a node of another object.
  const elf::Symbol* import = nullptr;
  // Else it only takes the address.
  bool calls = false;
  Choice choice = Choice::none;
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
  std::vector<std::uint64_t> probes;
  // All that leads to a function is known.
  bool complete = false;

  std::size_t function_at(std::uint64_t address) const;
  std::span<const Edge> edges_in(Range range) const;
  std::span<const std::uint64_t> probes_in(Range range) const;
  // Null if the linker or the loader puts no address there.
  const elf::Pointer* pointer_at(std::uint64_t place) const;
};

CallGraph make_call_graph(const elf::File& file, const Listing& listing);

// Fills in Node::chosen, for one linked file or for all the members of an archive.
void mark_chosen(std::span<CallGraph* const> graphs);

}  // namespace rootsmith::cpu
