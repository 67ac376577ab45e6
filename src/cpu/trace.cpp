#include "cpu/trace.hpp"

#include <elf.h>

#include <optional>
#include <utility>

namespace rootsmith::cpu {
namespace {

using Base = Value::Base;
using Answer = Value::Answer;

// Fields this near the start are in every structure, so their width must agree too.
constexpr std::uint64_t common_offsets = 64;

// Of the values that getauxval takes, those that describe the CPU.
bool asks_about_cpu(std::uint64_t type) {
  return type == AT_PLATFORM || type == AT_HWCAP || type == AT_HWCAP2 || type == 29 || type == 30;
}

class Tracer {
 public:
  Tracer(Program& program, std::size_t function, const Translation& translation, Facts& facts)
      : program_(program),
        file_(program.file),
        graph_(program.graph),
        node_(graph_.nodes[function]),
        body_(program.body_of(function)),
        translation_(translation),
        facts_(facts),
        summary_(facts.functions[function]),
        convention_(family_of(file_.machine)->convention),
        probes_(graph_.probes_in({node_.start, node_.end})),
        is_prober_(!probes_.empty() || summary_.reads_description),
        guarded_(body_.blocks.size()) {}

  Tests run() {
    if (body_.blocks.empty()) return {};
    find_inner_structures();
    // What is set on just one outcome of a test is an answer too, and may be tested in turn.
    for (int round = 0; round < 4; ++round) {
      pass();
      auto guarded = body_.guarded_by(own_tests_);
      if (guarded == guarded_) break;
      guarded_ = std::move(guarded);
    }
    if (result_ && result_->answer == Answer::own && result_->is_pure && result_->base != Base::zero &&
        (is_prober_ || node_.is_small()))
      summary_.returns_answer = true;
    body_.add_guarded_ranges(forks_, tests_.guarded);
    return std::move(tests_);
  }

 private:
  // A function that takes the address of a structure within its first argument may read its fields from the
  // outer one.
  void find_inner_structures() {
    for (auto at = 0U; at < translation_.starts[body_.blocks[0].end]; ++at) {
      const auto& operation = translation_.operations[at];
      if (operation.kind == Operation::Kind::add && operation.source == convention_.arguments[0] &&
          operation.number < 1 << 16 && operation.number >= common_offsets)
        inner_structures_.push_back(operation.number);
    }
  }

  State at_entry() const {
    State state;
    state.registers[always_zero] = Value::constant(0);
    state.registers[convention_.stack].base = Base::stack;
    for (const auto each : summary_.arguments) state.registers[each] = Value::of(Answer::handed);
    for (const auto offset : summary_.stack_arguments) state.store(offset, 4, Value::of(Answer::handed));
    return state;
  }

  void pass() {
    std::vector<std::unique_ptr<State>> states(body_.blocks.size());
    states[0] = std::make_unique<State>(at_entry());
    records_ = false;
    for (std::set<std::uint32_t> todo{0}; !todo.empty();) {
      const auto index = todo.extract(todo.begin()).value();
      run_block(index, *states[index]);
      for (const auto next : body_.blocks[index].next) {
        if (states[next] ? states[next]->join(state_) : bool(states[next] = std::make_unique<State>(state_)))
          todo.insert(next);
      }
    }
    records_ = true;
    tests_ = {.outcomes = std::move(tests_.outcomes)};
    forks_.clear();
    own_tests_.clear();
    result_.reset();
    for (std::uint32_t index = 0; index < states.size(); ++index) {
      if (states[index]) run_block(index, *states[index]);
    }
  }

  void run_block(std::uint32_t index, const State& before) {
    state_ = before;
    block_ = index;
    const auto& block = body_.blocks[index];
    for (auto i = block.first; i < block.end; ++i) {
      instruction_ = &body_.instructions[i];
      const auto probe = std::ranges::lower_bound(probes_, instruction_->address);
      is_probe_ = probe != probes_.end() && *probe < instruction_->address + instruction_->size;
      for (auto at = translation_.starts[i]; at < translation_.starts[i + 1]; ++at)
        apply(translation_.operations[at]);
    }
    if (!records_ || (!instruction_->returns && !instruction_->leaves)) return;
    const auto result = instruction_->leaves ? enter_callee(false) : state_.registers[convention_.result];
    result_ = result_ ? either(*result_, result) : result;
  }

  bool is_address(const Value& value) const {
    return value.base == Base::zero && value.offset >= 1024 && !file_.loaded_at(value.offset).empty();
  }

  // To compare a pointer with a variant is to ask which was picked.
  Value as_compared(const Value& value) {
    if (value.base != Base::zero || file_.is_object() || program_.listing.region_of(value.offset) == nullptr)
      return value;
    const auto& node = graph_.nodes[graph_.function_at(value.offset)];
    tests_.awaits_picks |= node.start == value.offset && !node.picked;
    return node.start == value.offset && node.picked ? Value::of(Answer::handed) : value;
  }

  void set(Register target, Value value) {
    auto& old = state_.registers[target];
    if (target == convention_.stack) {
      // Code that aligns its stack starts a frame somewhere below.
      old = value.base == Base::stack
                ? value
                : Value{.base = Base::stack, .offset = -(instruction_->address % 4096 + 1) << 20};
      return;
    }
    if (value.base == Base::zero && file_.bits == 32) value.offset &= 0xffffffff;
    old = is_probe_ && !instruction_->calls ? Value::of_probe() : value;
  }

  // In guarded code, a constant says which way the test went.
  Value controlled(Value value) const {
    if (!guarded_[block_] || value.answer == Answer::own || is_address(value)) return value;
    value.answer = is_prober_ || node_.is_small() ? Answer::own : Answer::handed;
    value.is_pure = true;
    return value;
  }

  void note_test(const Value& value, bool branches) {
    if (!records_ || (!value.is_answer() && !is_probe_)) return;
    tests_.addresses.push_back(instruction_->address);
    const auto& block = body_.blocks[block_];
    if (branches && block.forks && instruction_ == &body_.last_of(block)) {
      forks_.push_back(block_);
      if (value.answer == Answer::own) own_tests_.push_back(block_);
    } else if (branches) {
      tests_.guarded.emplace_back(instruction_->address, instruction_->address + instruction_->size);
    }
  }

  void apply(const Operation& operation) {
    using Kind = Operation::Kind;
    auto source = state_.registers[operation.source];
    const auto& other = state_.registers[operation.other];
    if (operation.kind == Kind::add || operation.kind == Kind::load || operation.kind == Kind::store)
      source.offset += operation.number;
    switch (operation.kind) {
      case Kind::add:
        // Scratch registers hold an instruction's operands, which are no results.
        return set(operation.target,
                   source.base == Base::zero && operation.target < flags ? controlled(source) : source);
      case Kind::sum:
        return set(operation.target, sum_of(source, other));
      case Kind::mix: {
        const auto both = mixed(as_compared(source), as_compared(other));
        const bool may_set_bits = is_prober_ && operation.target != flags;
        return set(operation.target, may_set_bits ? controlled(both) : both);
      }
      case Kind::choose: {
        const auto& condition = state_.registers[flags];
        note_test(condition, false);
        // ARM stores a constant on a condition.
        if (operation.source == operation.other && source.base == Base::zero && !is_address(source)) {
          source.answer = condition.answer;
          return set(operation.target, source);
        }
        const bool is_of_addresses = is_address(source) || is_address(other);
        return set(operation.target, condition.is_answer() && !is_of_addresses &&
                                             (source.is_pure || other.is_pure || is_prober_)
                                         ? mixed(condition, either(source, other))
                                         : either(source, other));
      }
      case Kind::load:
        return set(operation.target, load(source, operation.width));
      case Kind::store:
        return store(source, operation.width,
                     is_probe_ ? Value::of_probe() : state_.registers[operation.target]);
      case Kind::test:
        return note_test(source, true);
      case Kind::call:
        state_.registers[convention_.result] = enter_callee(true);
        state_.registers[flags] = {};
    }
  }

  static Value sum_of(const Value& left, const Value& right) {
    if (left.base == Base::answers || right.base == Base::answers) return Value::of_probe();
    auto sum = mixed(left, right);
    if (left.base == Base::zero || right.base == Base::zero) {
      sum.base = left.base == Base::zero ? right.base : left.base;
      sum.offset = left.offset + right.offset;
    }
    return sum;
  }

  Value load_global(std::uint64_t address, unsigned width) const {
    if (const auto* region = program_.listing.region_of(address)) {
      // In an object for ARM, the relocation that names a variable is on a constant among the code.
      if (file_.is_object())
        return file_.machine == EM_ARM && !graph_.probes_in({address, address + 2}).empty()
                   ? Value::of_probe()
                   : Value();
      return width == 4 && !file_.big_endian ? Value::constant(region->code.number(address, 4)) : Value();
    }
    const auto variable = facts_.variables.lower_bound(address);
    if (variable != facts_.variables.end() && *variable - address < width) return Value::of(Answer::own);
    const auto* pointer = file_.is_object() ? nullptr : graph_.pointer_at(address);
    if (pointer != nullptr && !pointer->is_import()) return {.base = Base::zero, .offset = pointer->target};
    return {};
  }

  Value load(const Value& place, unsigned width) {
    if (place.base == Base::answers) return Value::of_probe();
    if (place.base == Base::stack) return state_.load(static_cast<std::int64_t>(place.offset), width);
    if (place.base == Base::zero)
      return load_global(file_.bits == 32 ? place.offset & 0xffffffff : place.offset, width);
    if (width > 4 || facts_.fields.empty()) return {};
    if (place.offset < common_offsets)
      return Value::of(facts_.fields.contains({place.offset, width}) ? Answer::handed : Answer::no);
    const auto is_field = [&](std::uint64_t inner) {
      const auto offset = place.offset - inner;
      const auto field = facts_.fields.upper_bound({offset, 4});
      return place.offset >= inner + common_offsets && field != facts_.fields.begin() &&
             offset - std::prev(field)->first < std::prev(field)->second;
    };
    const auto inner = std::ranges::find_if(inner_structures_, is_field);
    if (inner != inner_structures_.end()) facts_.inner_offsets.insert(*inner);
    return Value::of(std::ranges::any_of(facts_.inner_offsets, is_field) ? Answer::handed : Answer::no);
  }

  void add_variable(std::uint64_t address, unsigned width) {
    for (unsigned i = 0; i < width && !file_.is_object(); ++i) facts_.variables.insert(address + i);
  }

  // Nothing else is seen to write it.
  bool is_own_variable(std::uint64_t address) const {
    const auto writes_it = [&](const Reference& each) {
      return each.to == address && each.kind == Reference::Kind::store &&
             (each.from < node_.start || each.from >= node_.end);
    };
    return std::ranges::count(graph_.pointers, address, &elf::Pointer::target) == 0 &&
           std::ranges::none_of(program_.listing.references, writes_it);
  }

  // Whether it notes which way a test went.
  bool sets_flag(const Value& place, unsigned width, const Value& value) const {
    const bool is_small_constant =
        value.base == Base::zero && value.offset != 0 && value.offset < 256 && width <= 4;
    const bool is_guarded = guarded_[block_] || (value.base == Base::zero && value.answer == Answer::own);
    if (place.base != Base::zero || is_prober_) return is_guarded && is_small_constant;
    const bool is_flag =
        is_guarded ? is_small_constant || width == 1 : summary_.is_outcome && is_small_constant && width == 1;
    return records_ && is_flag && !facts_.variables.contains(place.offset) && is_own_variable(place.offset);
  }

  void store(const Value& place, unsigned width, Value value) {
    const bool is_flag =
        sets_flag(place, width, value) || (summary_.sets_features && place.base == Base::zero && width == 1);
    if (is_flag) value.answer = Answer::own;
    const bool is_kept = records_ && value.answer == Answer::own && (value.base != Base::zero || is_flag);
    if (place.base == Base::stack) {
      state_.store(static_cast<std::int64_t>(place.offset), width, value);
      summary_.writes_frame |= is_kept && value.is_raw && static_cast<std::int64_t>(place.offset) > 0;
    } else if (is_kept && place.base == Base::zero) {
      add_variable(file_.bits == 32 ? place.offset & 0xffffffff : place.offset, width);
    } else if (is_kept && place.base == Base::unknown) {
      if (is_prober_ && place.offset < common_offsets) summary_.writes_out.insert(place.offset);
      if (!value.is_raw && width <= 4 && place.offset >= 4) facts_.fields.emplace(place.offset, width);
    }
  }

  // Through the linker's stub, if there is one.
  std::optional<std::size_t> callee() const {
    Range range{instruction_->address, instruction_->address + instruction_->size};
    std::optional<std::size_t> found;
    for (int hops = 0; hops < 2; ++hops) {
      const auto edges = graph_.edges_in(range);
      const auto call =
          std::ranges::find_if(edges, [](const Edge& edge) { return edge.calls && edge.import == nullptr; });
      if (call == edges.end()) break;
      const auto& node = graph_.nodes[*(found = call->to)];
      if (!program_.listing.region_of(node.start)->name.starts_with(".plt")) break;
      range = {node.start, node.end};
    }
    return found;
  }

  // Code for a feature tells what it calls that the CPU has it.
  bool hands_over(const Value& value) const {
    return value.is_answer() || (node_.chosen && value.base == Base::zero && value.offset == 1);
  }

  void hand_arguments(Summary& callee, bool by_call) {
    for (Register each = 0; each < flags; ++each) {
      // Assembly jumps with whatever it has in registers.
      const bool is_argument = !by_call || std::ranges::count(convention_.arguments, each) > 0;
      if (is_argument && each != convention_.stack && hands_over(state_.registers[each]))
        callee.arguments.insert(each);
    }
    const auto top = state_.registers[convention_.stack].offset - (by_call ? convention_.return_address : 0);
    for (const auto& slot : state_.slots) {
      const auto offset = static_cast<std::uint64_t>(slot.offset) - top;
      if (offset < 256 && hands_over(slot.value))
        callee.stack_arguments.insert(static_cast<std::int64_t>(offset));
    }
  }

  void take_outputs(const Summary& callee) {
    const auto top = state_.registers[convention_.stack].offset;
    if (callee.writes_frame) state_.store(static_cast<std::int64_t>(top), 32, Value::of(Answer::own));
    for (const auto argument : convention_.arguments) {
      const auto place = state_.registers[argument];
      for (const auto offset : callee.writes_out) {
        if (place.base == Base::stack)
          state_.store(static_cast<std::int64_t>(place.offset + offset), 4, Value::of(Answer::own));
        if (place.base == Base::zero && place.offset >= 1024 && records_)
          add_variable(place.offset + offset, 4);
      }
    }
  }

  // Returns its result.
  Value enter_callee(bool by_call) {
    const auto first = convention_.arguments.empty() ? Value() : state_.registers[convention_.arguments[0]];
    const bool asks_otherwise =
        file_.machine != EM_X86_64 && first.base == Base::zero && !asks_about_cpu(first.offset);
    auto result = is_probe_ && !asks_otherwise ? Value::of_probe()
                  : summary_.reads_description ? Value::of(Answer::own)
                                               : Value();
    const auto index = callee();
    if (!index) return result;
    if (records_) hand_arguments(facts_.functions[*index], by_call);
    if (records_ && guarded_[block_] && graph_.nodes[*index].is_small() &&
        !std::exchange(facts_.functions[*index].is_outcome, true))
      tests_.outcomes.push_back(*index);
    const auto known = facts_.functions.find(*index);
    if (known == facts_.functions.end()) return result;
    take_outputs(known->second);
    return known->second.returns_answer && !is_probe_ ? Value::of(Answer::own) : result;
  }

  Program& program_;
  const elf::File& file_;
  const CallGraph& graph_;
  const Node& node_;
  const Body& body_;
  const Translation& translation_;
  Facts& facts_;
  Summary& summary_;
  const Convention& convention_;
  std::span<const std::uint64_t> probes_;
  bool is_prober_;
  std::vector<std::uint64_t> inner_structures_;
  // By block.
  std::vector<bool> guarded_;

  // Facts are taken only once the states have settled.
  bool records_ = false;
  Tests tests_;
  // The blocks that fork on an answer, and on one that is no `handed` one.
  std::vector<std::uint32_t> forks_, own_tests_;
  std::optional<Value> result_;

  State state_;
  std::uint32_t block_ = 0;
  const Body::Instruction* instruction_ = nullptr;
  bool is_probe_ = false;
};

}  // namespace

Translation::Translation(Program& program, std::size_t function) {
  const auto& code = program.listing.region_of(program.graph.nodes[function].start)->code;
  Operations out;
  for (const auto& instruction : program.body_of(function).instructions) {
    starts.push_back(static_cast<std::uint32_t>(out.all.size()));
    program.listing.decoder->translate(code, instruction.address, out);
  }
  starts.push_back(static_cast<std::uint32_t>(out.all.size()));
  operations = std::move(out.all);
}

Tests trace(Program& program, std::size_t function, const Translation& translation, Facts& facts) {
  return Tracer(program, function, translation, facts).run();
}

}  // namespace rootsmith::cpu
