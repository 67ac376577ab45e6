#pragma once

#include "cpu/call_graph.hpp"

// Which code runs only after a test of the CPU.
namespace rootsmith::cpu {

// One file's code, and what has been learned of it.
class Program {
 public:
  Program(const elf::File& elf_file, Listing& code, CallGraph& calls)
      : file(elf_file), listing(code), graph(calls) {}

  // Made when it is first asked for.
  const Body& body_of(std::size_t function);

  // The instructions there, and what they call or take the address of, are chosen.
  void guard(const std::vector<Range>& ranges);
  // Compilers load both addresses near a test, and pick one with a conditional move.
  void pick_near(std::uint64_t test, bool tables_too);

  const elf::File& file;
  Listing& listing;
  CallGraph& graph;

 private:
  bool never_returns(std::uint64_t address);

  std::map<std::size_t, Body> bodies_;
  int depth_ = 0;
};

// The quick way: a fork right after a probe is taken for a test of it.
void guard_near_probes(Program& program);

// The thorough way, which follows what the probes said through registers, variables, fields and arguments, to
// every test of it. It is slow, so it looks only at what leads to the suspects, and at where the answer comes
// from.
class AnswerFollower {
 public:
  explicit AnswerFollower(Program& program);
  AnswerFollower(AnswerFollower&&) noexcept;
  ~AnswerFollower();

  // Each is a function that holds a newer instruction, or leads to one that does. Returns whether it found
  // new tests.
  bool follow(const std::vector<std::size_t>& suspects);

 private:
  class Search;
  std::unique_ptr<Search> search_;
};

struct Analysed {
  const elf::File* file = nullptr;
  Listing listing;
  CallGraph graph;
};

// For one linked file, or all the members of an archive: marks the functions that are chosen at run time, and
// the uses that a test guards. Leaves the graphs empty if there is no use.
void find_choices(std::span<Analysed> files);

}  // namespace rootsmith::cpu
