#pragma once

#include "audit/cpu/listing.hpp"

namespace rootsmith::audit::cpu {

struct Function {
  std::uint64_t start = 0;
  // Empty in a stripped file.
  std::string_view name;
  // Other files, or a table of pointers, lead to it.
  bool reachable_from_outside = false;
  // It runs only where a resolver or a test of the CPU picked it.
  bool chosen = false;
};

struct Edge {
  enum class Choice { none, by_test, by_resolver };

  // Of its instruction.
  std::uint64_t address = 0;
  std::size_t from = 0;
  std::size_t to = 0;
  // Instead of `to`, for a function of another object.
  std::string_view import;
  // Else it only takes the address.
  bool calls = false;
  Choice choice = Choice::none;
};

struct CallGraph {
  // Sorted. Each region starts with one, so every instruction has a function.
  std::vector<Function> functions;
  std::vector<Edge> edges;
  // The functions that other objects can name.
  std::map<std::string_view, std::size_t> exports;

  // All that leads to a function is known.
  bool complete = false;

  std::size_t function_at(std::uint64_t address) const;
};

// Also marks the listing's uses that a test of the CPU guards.
CallGraph make_call_graph(const elf::File& file, Listing& listing);

// Fills in Function::chosen, for one linked file or for all the members of an archive.
void mark_chosen(std::span<CallGraph> graphs);

}  // namespace rootsmith::audit::cpu
