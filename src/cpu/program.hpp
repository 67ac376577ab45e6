#pragma once

#include "cpu/call_graph.hpp"
#include "cpu/guards.hpp"

namespace rootsmith::cpu {

// One file's code, and what has been learned of it.
class Program {
 public:
  Program(const elf::File& elf_file, Features available);

  // Made when it is first asked for.
  const Body& body_of(std::size_t function);
  bool never_returns(std::uint64_t address);
  // The instructions there, and what they call or take the address of, may use those features.
  void guard(const Guard& guard);
  // What the edge leads to is put to use on a CPU that may have no more than those features.
  void limit(const Edge& edge, Features features);

  // The features that a use needs, and that no test vouches for.
  Features uncovered(const Use& use) const {
    return use.missing & ~use.vouched & ~graph.nodes[graph.function_at(use.address)].vouched;
  }
  std::span<Use> uses_in(Range range);

  const elf::File& file;
  Listing listing;
  CallGraph graph;
  // A constructor ends the process unless the CPU has these.
  Features demands = 0;

 private:
  std::map<std::size_t, Body> bodies_;
  int depth_ = 0;
};

}  // namespace rootsmith::cpu
