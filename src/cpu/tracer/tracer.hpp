#pragma once

#include "cpu/trace.hpp"

// The interpreter behind trace.hpp. Each file of this folder has one group of its methods.
namespace rootsmith::cpu {

// What one pass has seen the function write.
struct Writings {
  std::vector<Write> variables, fields;
  // By function, register and instruction.
  std::map<std::tuple<std::size_t, Register, std::uint64_t>, const Cases*> arguments;
};

// ARM's instructions that run on one condition, as in `movne r0, #2; popne {pc}`.
struct Predicated {
  Condition condition = Condition::other;
  // What they have put in registers.
  std::map<Register, Value> values;
  // The current instruction is one of them.
  bool is_active = false;
  Features has = 0;
};

class Tracer {
 public:
  Tracer(Program& program, std::size_t function, Facts& facts);
  Tests run();

 private:
  using Base = Value::Base;
  using Kind = Operation::Kind;

  // passes.cpp
  void translate();
  const Cases* cases_here(const Value& value) const;
  void hand_over_writes();
  State at_entry();
  void settle();
  void pass();
  std::uint64_t pick_of_oldest_cpu();
  void run_block(std::uint32_t index, const State& before);
  void lose(Features features);
  static Features subjects_of(const Value& value);
  Features tested() const;

  // doubts.cpp
  bool is_way_with_feature(std::uint32_t block, std::uint32_t next) const;
  Features features_lost_on_way(std::uint32_t block, std::uint32_t next) const;
  Value from_outside(Value value) const;
  bool is_trusted() const;
  bool overrides(const Value& value, const Meaning* meaning, bool has_cases = false) const;
  void note_override(const Value& place, unsigned width, const Value& value);
  Value as_tested(Value value);

  // probes.cpp
  std::uint64_t address_taken(std::span<const Operation> operations) const;
  void start_instruction(std::span<const Operation> operations);
  static Value raw(const Meaning* meaning);
  Value some_flags();
  Value load_hwcap(std::uint64_t offset, unsigned width);
  Value probed(Register target, std::uint64_t offset = 0);
  Value probed_by_load(const Operation& load);

  // registers.cpp
  bool is_address(const Value& value) const;
  bool is_data_address(const Value& value) const;
  bool is_name(const Value& value) const;
  bool is_variant(const Value& value);
  void set(Register target, Value value);
  Value controlled(Value value, std::uint64_t ones, std::uint64_t zeros, Outcome outcome, bool is_sure);
  bool makes_sure_answers() const;
  Value controlled_constant(const Value& value, Outcome outcome, bool is_sure);
  Value logic(const Operation& operation, const Value& left, const Value& right);
  static Fork fork_on(const Value& value, Condition condition);
  void note_test(const Value& value, Condition condition);
  Value choose(const Operation& operation, Value first, Value second);
  const Value& read(Register source) const;
  void note_predicate(const Operation& operation, const Value& source);
  void apply(const Operation& operation, const Value& source);

  // memory.cpp
  Value place_at(Value base, std::uint64_t offset) const;
  const Cases* cases_of_variable(std::uint64_t address, unsigned width);
  void add_variable(std::uint64_t address, unsigned width, const Meaning* meaning,
                    const Cases* cases = nullptr);
  Value load_global(std::uint64_t address, unsigned width);
  Value load_field(const Value& place, unsigned width);
  Value load(const Value& place, unsigned width);
  bool is_own_variable(std::uint64_t address) const;
  Value as_stored(const Value& place, unsigned width, Value value);
  bool is_cache_of_rust(const Value& place, unsigned width, const Value& value) const;
  void note_index(const Value& table, const Value& index);
  void note_address_in_use(const Value& value);
  void store(const Value& place, unsigned width, Value value);
  void store_in_array();
  bool points_at_answers(const Value& value) const;

  // calls.cpp
  bool is_in_linkage_table(const Node& node) const;
  std::optional<std::size_t> callee() const;
  const Meaning* handed_in(const Value& value);
  void tell(std::size_t index, bool by_call);
  const Meaning* for_leaf_handed_in(const Summary& callee, const Meaning* meaning);
  void take_outputs(const Summary& callee);
  Value result_of(std::size_t index);
  bool may_be_accessor(const Node& node, int depth = 2) const;
  bool may_note_outcome(std::size_t index) const;
  void doubt_flags_handed_out();
  Value enter_callee(bool by_call);
  void note_demands();
  void note_result(const Value& result);

  Program& program_;
  const elf::File& file_;
  const CallGraph& graph_;
  const Node& node_;
  const Body& body_;
  Facts& facts_;
  Meanings& meanings_;
  Summary& summary_;
  const Convention& convention_;
  std::span<const Probe> probes_;
  bool is_prober_;
  Operations operations_;
  // Where each instruction's operations start, and the last one's end.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint64_t> inner_structures_;
  // By block, of the tests of sure answers, and of all tests.
  std::vector<Outcome> outcomes_, all_outcomes_;

  // Facts are taken only once the states have settled.
  bool records_ = false;
  Tests tests_;
  std::vector<Fork> sure_forks_;
  Writings writes_;
  // The number that a variable starts with is taken for a mark only in a function that tests for it.
  bool expects_marks_ = true, loads_mark_ = false, tests_mark_ = false;
  std::optional<Value> result_;
  // The features by whose tests it picks a text, which may be its result.
  Features named_ = 0;
  // The first word of Rust's cache of features. The function that fills the cache also returns that word.
  const Meaning* rust_cache_ = nullptr;

  State state_;
  Predicated predicated_;
  Comparison last_comparison_;
  std::uint32_t block_ = 0;
  const Body::Instruction* instruction_ = nullptr;
  std::uint64_t takes_at_ = 0;
  // The tracer is on the one way that a CPU with no newer feature takes.
  bool is_on_oldest_cpu_ = false;
  // Null unless the current instruction is a probe.
  const Probe* probe_ = nullptr;
  bool probe_loads_ = false;
  std::optional<std::uint64_t> question_;
};

}  // namespace rootsmith::cpu
