#include "cpu/answers.hpp"

#include <elf.h>

#include <utility>

#include "cpu/auxv.hpp"
#include "cpu/probes.hpp"
#include "cpu/review.hpp"

namespace rootsmith::cpu {
namespace {

// Of a variable with more readers than this, only the small ones and the suspects are traced.
constexpr std::ptrdiff_t most_readers = 512;
constexpr std::uint64_t size_of_accessor = 128;
// How many bytes of code may be traced. Whatever is not explained by then stays unproven.
constexpr std::uint64_t budget = 12 << 20;

bool is_on_x86(const elf::File& file) { return file.machine == EM_X86_64 || file.machine == EM_386; }

// Whether the file may learn of the CPU with no visible probe: from a library, a file in /proc, a system call
// or a signal.
bool may_ask_unseen(const elf::File& file) {
  const bool is_x86 = is_on_x86(file);
  const auto asks_kernel = [&](const elf::Section& each) {
    return each.name.starts_with(".rodata") &&
           (each.bytes.find("/proc/cpuinfo") != std::string_view::npos ||
            each.bytes.find("/proc/self/auxv") != std::string_view::npos ||
            (file.is_mach_o && each.bytes.find("hw.optional.") != std::string_view::npos));
  };
  const auto asks = [&](const elf::Symbol& symbol) {
    if (symbol.defined || symbol.name.starts_with("sched_") || symbol.name.starts_with("__sched_"))
      return false;
    return may_describe_cpu(symbol.name) || symbol.name.find("std_detect") != std::string_view::npos ||
           (!is_x86 && symbol.name.ends_with("sigsetjmp")) ||
           (file.machine == EM_RISCV && symbol.name == "syscall");
  };
  return std::ranges::any_of(file.is_object() ? file.symbols : file.dynamic_symbols, asks) ||
         file.sections.empty() || std::ranges::any_of(file.sections, asks_kernel);
}

// Finds __cpu_model by its name, or else by its constructor. That function reads the variable, compares
// cpuid's vendor with "GenuineIntel", and stores the vendor, type and subtype.
std::optional<std::uint64_t> find_cpu_model(const Program& program) {
  if (!is_on_x86(program.file)) return std::nullopt;
  if (program.file.is_object()) return unlinked_cpu_model;
  const auto named = std::ranges::find(program.file.symbols, "__cpu_model", &elf::Symbol::name);
  if (named != program.file.symbols.end() && named->defined) return named->address;
  for (const auto& node : program.graph.nodes) {
    if (!node.is_start || !node.probes) continue;
    const auto& code = program.listing.region_of(node.start)->code;
    if (code.bytes.substr(node.start - code.start, node.size()).find("Genu") == std::string_view::npos)
      continue;
    const Reference* first = nullptr;
    std::set<std::uint64_t> stored;
    for (const auto& each : program.listing.references) {
      if (each.from - node.start >= node.size()) continue;
      if (each.kind == Reference::Kind::store) stored.insert(each.to);
      if (each.kind == Reference::Kind::pointer && (first == nullptr || each.from < first->from))
        first = &each;
    }
    if (first != nullptr && stored.contains(first->to) && stored.contains(first->to + 4) &&
        stored.contains(first->to + 8))
      return first->to;
  }
  return std::nullopt;
}

struct Variable {
  std::uint64_t address;
  std::uint64_t size;
};

// Finds __cpu_features2 by its name, or else as the neighbour of __cpu_model that their constructor uses too.
std::optional<Variable> find_cpu_features2(const Program& program, std::uint64_t model) {
  const auto& file = program.file;
  if (file.is_object()) return Variable{unlinked_cpu_features2, 4 * words_in_cpu_features2};
  const auto named = std::ranges::find(file.symbols, "__cpu_features2", &elf::Symbol::name);
  if (named != file.symbols.end() && named->defined) return Variable{named->address, named->size};
  const auto& references = program.listing.references;
  const auto sets_vendor = std::ranges::find_if(
      references, [&](const auto& each) { return each.kind == Reference::Kind::store && each.to == model; });
  if (sets_vendor == references.end()) return std::nullopt;
  const auto& graph = program.graph;
  const auto constructor = graph.function_at(sets_vendor->from);
  std::set<std::size_t> setters{constructor};
  for (const auto& each : references) {
    if (each.kind == Reference::Kind::call && graph.function_at(each.from) == constructor)
      setters.insert(graph.function_at(each.to));
  }
  // libgcc has it before, and compiler-rt after.
  for (const Variable place : {Variable{model - 16, 12}, Variable{model + 16, 12}}) {
    const auto uses = [&](const Reference& each) {
      return each.to - place.address < place.size && setters.contains(graph.function_at(each.from));
    };
    if (std::ranges::any_of(references, uses)) return place;
  }
  return std::nullopt;
}

}  // namespace

Answers::Answers(Program& program, Features available, Doubts distrusted)
    : program_(program), graph_(program.graph), facts_(available, program.file.big_endian) {
  facts_.distrusted = std::move(distrusted);
  const auto& file = program.file;
  const bool holds_its_libc = file.is_program() && file.libraries.empty();
  const bool hides_getauxval = holds_its_libc && !is_on_x86(file) && !find_getauxval(program);
  const auto tries_instruction = [&](const Node& each) {
    return each.may_try_instructions ||
           (each.catches_signals() && !program.uses_in({each.start, each.end}).empty());
  };
  if (hides_getauxval || may_ask_unseen(file) || std::ranges::any_of(graph_.nodes, &Node::asks_by_name) ||
      std::ranges::any_of(graph_.nodes, tries_instruction))
    facts_.escaped = ~Features{0};
  if (const auto model = find_cpu_model(program)) {
    // Its first word is the vendor, which promises no feature.
    facts_.fix_word(*model, facts_.meanings.of_bits(0xffffffff, {some_other_feature, some_other_feature}));
    facts_.fix_word(*model + features_in_cpu_model, meaning_of_cpu_model(facts_.meanings));
    // The CPU's type and subtype are between them. In a linked file, the code that sets them is followed.
    for (const auto offset : {4, 8}) {
      if (file.is_object()) facts_.fix_word(*model + offset, facts_.meanings.anything());
    }
    const auto more = find_cpu_features2(program, *model);
    for (std::size_t word = 0; more && word < std::min(more->size / 4, words_in_cpu_features2); ++word)
      facts_.fix_word(more->address + 4 * word, meaning_of_cpu_features2(facts_.meanings, word));
  }
  find_sources();
  has_probes_ = !todo_.empty();
}

void Answers::find_sources() {
  for (const auto& probe : graph_.probes) todo_.insert(graph_.function_at(probe.address));
  for (std::size_t function = 0; function < graph_.function_count; ++function) {
    const auto& node = graph_.nodes[function];
    if (node.is_resolver) todo_.insert(function);
    // Go takes HWCAP from the stack at start-up, with no probe to be seen.
    if (node.name.find("internal/cpu.") == node.name.npos && node.name.find("x/sys/cpu.") == node.name.npos)
      continue;
    facts_.functions[function].sets_features = true;
    todo_.insert(function);
  }
  // Before getauxval existed, programs for ARM read /proc/cpuinfo.
  for (const auto& reference : program_.listing.references) {
    if (program_.file.machine != EM_ARM) break;
    if (!program_.file.loaded_at(reference.to).starts_with("/proc/cpuinfo")) continue;
    const auto function = graph_.function_at(reference.from);
    facts_.functions[function].reads_description = graph_.nodes[function].probes = true;
    todo_.insert(function);
  }
}

bool Answers::follow(const std::vector<std::size_t>& suspects) {
  if (!has_probes_) return false;
  const auto before = test_count_;
  suspects_ = {suspects.begin(), suspects.end()};
  for (const auto function : suspects) {
    const auto known = traced_.find(function);
    if (known == traced_.end() || known->second.vouched != graph_.nodes[function].vouched ||
        known->second.tests.awaits_picks || !is_current(function))
      todo_.insert(function);
  }
  settle();
  return test_count_ != before;
}

const Tests& Answers::tests_in(std::size_t function) {
  if (!traced_.contains(function)) trace_one(function);
  return traced_[function].tests;
}

Doubts Answers::find_doubts() {
  if (!has_probes_) return {};
  std::set<std::size_t> functions;
  for (const auto& each : traced_) functions.insert(each.first);
  return review(program_, facts_, functions);
}

bool Answers::is_current(std::size_t function) const {
  const auto& traced = traced_.at(function);
  return traced.changes_of_fields == facts_.changes_of_fields &&
         traced.summary == facts_.functions.at(function);
}

void Answers::trace_one(std::size_t function) {
  auto& node = graph_.nodes[function];
  if ((spent_ += node.size()) > budget) {
    facts_.escaped = ~Features{0};
    return;
  }
  auto& traced = traced_[function];
  const auto before = facts_.functions[function];
  const auto old_count = traced.tests.count();
  traced.changes_of_fields = facts_.changes_of_fields;
  traced.vouched = node.vouched;
  traced.tests = trace(program_, function, facts_);
  traced.summary = facts_.functions[function];
  test_count_ += traced.tests.count() > old_count ? 1 : 0;
  node.answers = traced.summary.result != nullptr || (traced.tests.count() > 0 && node.is_small());
  if (node.is_start) program_.demands |= traced.summary.demands;
  if (traced.summary != before) changed_.insert(function);
  untold_.insert(function);
  todo_.insert(traced.tests.told.begin(), traced.tests.told.end());
}

void Answers::add_callers() {
  // The first pass goes from a function to the linker's stub for it, and the second to the callers of both.
  for (const bool through_stubs : {true, false}) {
    std::vector<bool> is_changed(graph_.nodes.size());
    for (const auto function : changed_) is_changed[function] = true;
    for (const auto& edge : graph_.edges) {
      if (edge.is_import || !is_changed[edge.to]) continue;
      // Calls through a pointer cannot be found, so the answer that such a function returns is lost.
      const auto& callee = graph_.nodes[edge.to];
      if (!edge.calls && !callee.is_of_libc && !callee.is_main && !callee.is_start)
        facts_.escaped |= features_in(facts_.functions[edge.to].result);
      if (!edge.calls) continue;
      const bool is_stub = program_.listing.region_of(edge.address)->is_linkage_table();
      if (is_stub == through_stubs) (is_stub ? changed_ : todo_).insert(edge.from);
    }
  }
  changed_.clear();
}

void Answers::add_readers() {
  const std::vector<std::uint64_t> fresh(facts_.changed_variables.begin(), facts_.changed_variables.end());
  facts_.changed_variables.clear();
  // Where an instruction holds no whole address, code reaches several variables from one.
  const std::uint64_t reach = program_.file.machine == EM_X86_64 ? 16 : 512;
  const auto is_near = [&](std::uint64_t address) {
    if (address > fresh.back() || address + reach <= fresh.front()) return false;
    return *std::ranges::lower_bound(fresh, address) - address < reach;
  };
  std::set<std::uint64_t> slots;
  for (const auto& pointer : graph_.pointers) {
    if (!pointer.is_import() && is_near(pointer.target)) slots.insert(pointer.place);
  }
  std::set<std::size_t> readers;
  for (const auto& [from, kind, to] : program_.listing.references) {
    const bool reads = kind == Reference::Kind::load || kind == Reference::Kind::pointer;
    if (reads && (is_near(to) || slots.contains(to))) readers.insert(graph_.function_at(from));
  }
  const auto is_own = [&](std::size_t function) { return !graph_.nodes[function].is_of_libc; };
  if (std::ranges::count_if(readers, is_own) <= most_readers) return todo_.merge(readers);
  facts_.escaped = ~Features{0};
  for (const auto function : readers) {
    if (traced_.contains(function) || graph_.nodes[function].size() <= size_of_accessor)
      todo_.insert(function);
  }
}

void Answers::settle() {
  while (!todo_.empty() && spent_ <= budget) {
    for (const auto function : std::exchange(todo_, {})) trace_one(function);
    if (!changed_.empty()) add_callers();
    if (!facts_.changed_variables.empty()) add_readers();
    for (const auto function : suspects_) {
      if (traced_.contains(function) && !is_current(function)) todo_.insert(function);
    }
  }
  for (const auto function : std::exchange(untold_, {})) {
    const auto& node = graph_.nodes[function];
    const auto& tests = traced_.at(function).tests;
    apply_tests(program_, function, tests);
    // To choose by the CPU is all that a resolver is for, even where its test is not seen.
    if (!node.is_resolver || tests.count() > 0) continue;
    const auto features = tests.asks_for_nothing ? some_other_feature : ~Features{0};
    for (const auto& edge : graph_.edges_in({node.start, node.end})) {
      if (!edge.calls) program_.guard({{edge.address, edge.address + 1}, features, true});
    }
  }
}

}  // namespace rootsmith::cpu
