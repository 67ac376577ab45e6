#pragma once

#include "cpu/trace.hpp"

// Follows answers about the CPU through a whole file: an interprocedural analysis by summaries, with a
// worklist.
//
//     void init(void) { flags = cpuid(7).ebx; }                   // holds a probe, so it is traced first
//     int has_avx2(void) { return flags & 32; }                   // reads a variable that has changed
//     void set_up(struct codec* it) { it->fast = has_avx2(); }    // calls a function that has changed
//     void run(struct codec* it) { if (it->fast) wide(); }        // a suspect
//
// Tracing is slow, and any function may read a field. So fields are looked for only in the *suspects*: the
// functions that hold a newer instruction which nothing explains yet, and their callers.
namespace rootsmith::cpu {

class Answers {
 public:
  Answers(Program& program, Features available, Doubts distrusted);

  // Returns whether it found new tests.
  bool follow(const std::vector<std::size_t>& suspects);
  const Tests& tests_in(std::size_t function);
  // Call it last, as it needs each function's context, and may add to the facts.
  Doubts find_doubts();

  bool returns_answer(std::size_t function) const {
    const auto known = facts_.functions.find(function);
    return known != facts_.functions.end() && known->second.result != nullptr && !known->second.keeps_answer;
  }
  bool has_probes() const { return has_probes_; }
  // The features of which the file may learn in a way that was not followed to its end.
  Features in_doubt() const { return facts_.escaped; }

 private:
  struct Traced {
    // The facts that the function was last traced with.
    Summary summary;
    unsigned changes_of_fields = 0;
    Features vouched = 0;
    Tests tests;
  };

  void find_sources();
  bool is_current(std::size_t function) const;
  void trace_one(std::size_t function);
  void add_callers();
  void add_readers();
  void settle();

  Program& program_;
  CallGraph& graph_;
  Facts facts_;
  bool has_probes_ = false;
  std::map<std::size_t, Traced> traced_;
  std::set<std::size_t> suspects_, todo_;
  // The functions whose callers must be traced again, and the functions whose tests are not yet applied.
  std::set<std::size_t> changed_, untold_;
  std::size_t test_count_ = 0;
  std::uint64_t spent_ = 0;
};

}  // namespace rootsmith::cpu
