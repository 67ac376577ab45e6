#include <elf.h>

#include <utility>

#include "cpu/trace.hpp"

namespace rootsmith::cpu {

class AnswerFollower::Search {
 public:
  explicit Search(Program& program) : program_(program), graph_(program.graph) {}

  bool follow(const std::vector<std::size_t>& suspects) {
    if (!has_started_) start();
    if (!has_probes_) return false;
    const auto before = test_count_;
    settle();
    suspects_ = {suspects.begin(), suspects.end()};
    for (const auto function : suspects) {
      const auto known = traced_.find(function);
      if (known == traced_.end() || known->second.was_chosen != graph_.nodes[function].chosen ||
          known->second.tests.awaits_picks || !is_current(function))
        todo_.insert(function);
    }
    settle();
    return test_count_ != before;
  }

 private:
  struct Traced {
    Translation translation;
    // What it was last traced with.
    Summary summary;
    std::size_t field_count = 0;
    bool was_chosen = false;
    Tests tests;
  };

  void start() {
    has_started_ = true;
    for (const auto address : graph_.probes) todo_.insert(graph_.function_at(address));
    // Go takes HWCAP from the stack at start-up, with no probe to be seen.
    for (std::size_t function = 0; function < graph_.function_count; ++function) {
      const auto name = graph_.nodes[function].name;
      if (name.find("internal/cpu.") == name.npos && name.find("x/sys/cpu.") == name.npos) continue;
      facts_.functions[function].sets_features = true;
      todo_.insert(function);
    }
    // Before getauxval, that was the way to ask on ARM.
    for (const auto& reference : program_.listing.references) {
      if (program_.file.machine != EM_ARM) break;
      if (!program_.file.loaded_at(reference.to).starts_with("/proc/cpuinfo")) continue;
      const auto function = graph_.function_at(reference.from);
      facts_.functions[function].reads_description = graph_.nodes[function].probes = true;
      todo_.insert(function);
    }
    has_probes_ = !todo_.empty();
  }

  bool is_current(std::size_t function) const {
    const auto& traced = traced_.at(function);
    return traced.field_count == facts_.field_count() && traced.summary == facts_.functions.at(function);
  }

  void trace_one(std::size_t function) {
    auto known = traced_.find(function);
    if (known == traced_.end())
      known = traced_.emplace(function, Traced{Translation(program_, function)}).first;
    auto& traced = known->second;
    const auto before = facts_.functions[function];
    traced.field_count = facts_.field_count();
    traced.was_chosen = graph_.nodes[function].chosen;
    const auto old_count = traced.tests.addresses.size();
    traced.tests = trace(program_, function, traced.translation, facts_);
    test_count_ += traced.tests.addresses.size() > old_count ? 1 : 0;
    traced.summary = facts_.functions[function];
    auto& node = graph_.nodes[function];
    node.tests = !traced.tests.addresses.empty();
    node.answers = traced.summary.returns_answer || (node.tests && node.is_small());
    if (traced.summary != before) changed_.insert(function);
    untold_.insert(function);
    todo_.insert(traced.tests.outcomes.begin(), traced.tests.outcomes.end());
  }

  void add_callers() {
    // Twice, for the linker's stubs.
    for (const bool through_stubs : {true, false}) {
      for (const auto& edge : graph_.edges) {
        if (!edge.calls || edge.import != nullptr || !changed_.contains(edge.to)) continue;
        const bool is_stub = program_.listing.region_of(edge.address)->name.starts_with(".plt");
        if (is_stub == through_stubs) (is_stub ? changed_ : todo_).insert(edge.from);
      }
    }
    changed_.clear();
  }

  void add_readers() {
    std::vector<std::uint64_t> fresh;
    std::ranges::set_difference(facts_.variables, known_variables_, std::back_inserter(fresh));
    known_variables_ = facts_.variables;
    // Where an instruction holds no whole address, code reaches several variables from one.
    const std::uint64_t reach = program_.file.machine == EM_X86_64 ? 16 : 512;
    const auto is_near = [&](std::uint64_t address) {
      const auto next = std::ranges::lower_bound(fresh, address);
      return next != fresh.end() && *next - address < reach;
    };
    std::set<std::uint64_t> slots;
    for (const auto& pointer : graph_.pointers) {
      if (!pointer.is_import() && is_near(pointer.target)) slots.insert(pointer.place);
    }
    for (const auto& [from, to, kind] : program_.listing.references) {
      const bool reads = kind == Reference::Kind::load || kind == Reference::Kind::pointer;
      if (reads && (is_near(to) || slots.contains(to))) todo_.insert(graph_.function_at(from));
    }
  }

  void settle() {
    while (!todo_.empty()) {
      for (const auto function : std::exchange(todo_, {})) trace_one(function);
      if (!changed_.empty()) add_callers();
      if (facts_.variables.size() != known_variables_.size()) add_readers();
      for (const auto function : suspects_) {
        if (traced_.contains(function) && !is_current(function)) todo_.insert(function);
      }
    }
    tell_program();
  }

  void tell_program() {
    for (const auto function : std::exchange(untold_, {})) {
      const auto& tests = traced_.at(function).tests;
      program_.guard(tests.guarded);
      for (const auto address : tests.addresses) program_.pick_near(address, true);
    }
  }

  Program& program_;
  CallGraph& graph_;
  Facts facts_;
  bool has_started_ = false;
  bool has_probes_ = false;
  std::map<std::size_t, Traced> traced_;
  std::set<std::size_t> suspects_, todo_;
  // Those whose callers must be traced again, and those whose tests the program has not heard of.
  std::set<std::size_t> changed_, untold_;
  std::set<std::uint64_t> known_variables_;
  std::size_t test_count_ = 0;
};

AnswerFollower::AnswerFollower(Program& program) : search_(std::make_unique<Search>(program)) {}
AnswerFollower::AnswerFollower(AnswerFollower&&) noexcept = default;
AnswerFollower::~AnswerFollower() = default;

bool AnswerFollower::follow(const std::vector<std::size_t>& suspects) { return search_->follow(suspects); }

}  // namespace rootsmith::cpu
