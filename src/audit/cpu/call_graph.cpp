#include "audit/cpu/call_graph.hpp"

#include <elf.h>

#include <set>

#include "audit/cpu/guards.hpp"
#include "audit/elf/pointers.hpp"

namespace rootsmith::audit::cpu {
namespace {

// A function that is larger does more than answer a question about the CPU.
constexpr std::uint64_t largest_prober = 1024;
// Compilers load both addresses near the test, and pick one with a conditional move.
constexpr std::uint64_t probe_to_pointer = 128;

bool describes_cpu(std::string_view name, std::uint16_t machine) {
  if (name == "getauxval" || name == "__getauxval") return machine != EM_X86_64;
  return name == "__cpu_model" || name == "__cpu_features2" || name == "__aarch64_cpu_features" ||
         name == "_dl_hwcap" || name == "_dl_hwcap2" || name == "_dl_x86_cpu_features" ||
         name == "__x86_get_cpu_features" || name == "OPENSSL_ia32cap_P" || name == "OPENSSL_armcap_P";
}

class GraphMaker {
 public:
  GraphMaker(const elf::File& file, Listing& listing)
      : file_(file), listing_(listing), pointers_(elf::relocated_pointers(file)) {}

  CallGraph make() {
    if (listing_.regions.empty()) return {};
    list_functions();
    graph_.complete = !file_.is_object() && file_.machine != EM_ARM;
    for (const auto address : listing_.probes) probes_[graph_.function_at(address)].push_back(address);
    // Growing would copy them, and pages that stay unused cost nothing.
    graph_.edges.reserve(listing_.references.size());
    for (const auto& reference : listing_.references) add_reference(reference);
    for (const auto& pointer : pointers_) add_relocation(pointer);
    spread_probes();
    find_guards();
    for (auto& use : listing_.uses) use.guarded |= is_guarded(use.address);
    for (auto& edge : graph_.edges) {
      if (resolvers_.contains(edge.from) && !edge.calls) {
        edge.choice = Edge::Choice::by_resolver;
      } else if (is_guarded(edge.address) || (!edge.calls && is_near_probe(edge.from, edge.address))) {
        edge.choice = Edge::Choice::by_test;
      }
    }
    return std::move(graph_);
  }

 private:
  std::uint64_t byte_of(std::uint64_t address) const {
    return file_.machine == EM_ARM ? address & ~std::uint64_t{1} : address;
  }

  std::optional<std::size_t> function_starting(std::uint64_t address) const {
    if (listing_.region_of(address) == nullptr) return std::nullopt;
    const auto index = graph_.function_at(address | (file_.machine == EM_ARM ? 1 : 0));
    return byte_of(graph_.functions[index].start) == byte_of(address) ? std::optional(index) : std::nullopt;
  }

  std::uint64_t end_of(std::size_t index) const {
    const auto end = listing_.region_of(byte_of(graph_.functions[index].start))->code.end();
    return index + 1 < graph_.functions.size() ? std::min(end, graph_.functions[index + 1].start) : end;
  }

  void list_functions() {
    std::map<std::uint64_t, std::uint64_t> starts;
    for (const auto& region : listing_.regions) starts[region.code.start] = region.code.start;
    for (const auto& symbol : file_.symbols) {
      const bool is_label = symbol.type == STT_NOTYPE && symbol.binding != STB_LOCAL;
      if (is_label && symbol.in_code && listing_.region_of(symbol.address) != nullptr)
        starts[symbol.address] = symbol.address;
    }
    for (const auto start : listing_.functions) starts[byte_of(start)] = start;
    for (const auto& start : starts) {
      if (listing_.region_of(byte_of(start.second)) != nullptr) graph_.functions.push_back({start.second});
    }
    for (const auto* table : {&file_.dynamic_symbols, &file_.symbols}) {
      for (const auto& symbol : *table)
        add_symbol(symbol, table == &file_.dynamic_symbols || file_.is_object());
    }
    if (const auto entry = function_starting(file_.entry))
      graph_.functions[*entry].reachable_from_outside = true;
  }

  void add_symbol(const elf::Symbol& symbol, bool is_linked_to) {
    if (symbol.defined && describes_cpu(symbol.name, file_.machine)) {
      for (std::uint64_t i = 0; i < std::clamp<std::uint64_t>(symbol.in_code ? 1 : symbol.size, 1, 1024);
           ++i) {
        answers_.insert(symbol.address + i);
      }
    }
    if (!symbol.in_code || symbol.name.empty() || symbol.name.starts_with('$')) return;
    const auto index = function_starting(symbol.address);
    if (!index) return;
    auto& function = graph_.functions[*index];
    if (function.name.empty()) function.name = symbol.name;
    // That function lists all of glibc's variants, also those that no resolver picks.
    if (symbol.type == STT_GNU_IFUNC || symbol.name == "__libc_ifunc_impl_list") resolvers_.insert(*index);
    if (symbol.binding == STB_LOCAL || !is_linked_to) return;
    function.reachable_from_outside |= !symbol.hidden;
    graph_.exports[symbol.name] = *index;
  }

  void add_edge(std::uint64_t address, std::uint64_t target, bool calls) {
    const auto from = graph_.function_at(address);
    if (answers_.contains(target)) probes_[from].push_back(address);
    if (listing_.region_of(target) == nullptr || (!calls && !function_starting(target))) return;
    const auto to = calls ? graph_.function_at(target) : *function_starting(target);
    if (to != from) graph_.edges.push_back({.address = address, .from = from, .to = to, .calls = calls});
  }

  void add_pointer(std::uint64_t address, const elf::Pointer& pointer, bool calls) {
    if (!pointer.is_import()) return add_edge(address, pointer.target, calls);
    const auto from = graph_.function_at(address);
    if (describes_cpu(pointer.symbol->name, file_.machine)) probes_[from].push_back(address);
    if (file_.is_object())
      graph_.edges.push_back(
          {.address = address, .from = from, .import = pointer.symbol->name, .calls = calls});
  }

  void add_reference(const Reference& reference) {
    const bool calls = reference.kind == Reference::Kind::call || reference.kind == Reference::Kind::jump;
    if (file_.is_object() && !calls && file_.machine == EM_AARCH64)
      return;  // the pages are not filled in yet
    add_edge(reference.from, reference.to, calls);
    if (calls || file_.is_object()) return;
    const auto slot = std::ranges::lower_bound(pointers_, reference.to, {}, &elf::Pointer::place);
    if (slot == pointers_.end() || slot->place != reference.to) return;
    const bool is_stub = listing_.region_of(reference.from)->name.starts_with(".plt");
    add_pointer(reference.from, *slot, is_stub || reference.kind == Reference::Kind::load);
  }

  void add_relocation(const elf::Pointer& pointer) {
    if (file_.is_object()) {
      const auto address = pointer.place;
      if (listing_.region_of(address) != nullptr)
        add_pointer(address | thumb_bit_at(address), pointer, pointer.is_branch);
    } else if (const auto index = function_starting(pointer.target); index && !pointer.is_import()) {
      if (pointer.to_resolver) resolvers_.insert(*index);
      graph_.functions[*index].reachable_from_outside = true;
    }
  }

  std::uint64_t thumb_bit_at(std::uint64_t address) const {
    return file_.machine == EM_ARM ? graph_.functions[graph_.function_at(address | 1)].start & 1 : 0;
  }

  // To call a function that probes, or to read what it stored, is to probe too.
  void spread_probes() {
    const auto spread_to_callers = [&](bool stubs_only) {
      std::set<std::size_t> probers;
      for (const auto& [index, addresses] : probes_) {
        const auto start = graph_.functions[index].start;
        if (end_of(index) - start <= (stubs_only ? 32 : largest_prober)) probers.insert(index);
      }
      for (const auto& edge : graph_.edges) {
        if (edge.calls && edge.import.empty() && probers.contains(edge.to))
          probes_[edge.from].push_back(edge.address);
      }
    };
    spread_to_callers(true);
    spread_to_callers(false);
    if (file_.is_object()) return;
    std::set<std::uint64_t> variables;
    for (const auto& reference : listing_.references) {
      if (reference.kind != Reference::Kind::store) continue;
      const auto found = probes_.find(graph_.function_at(reference.from));
      if (found != probes_.end() && std::ranges::min(found->second) < reference.from)
        variables.insert(reference.to);
    }
    for (const auto& reference : listing_.references) {
      // A test of one bit may read any byte of a word.
      const bool reads =
          reference.kind == Reference::Kind::load || reference.kind == Reference::Kind::pointer;
      if (reads &&
          (variables.contains(reference.to) || variables.contains(reference.to & ~std::uint64_t{3}))) {
        probes_[graph_.function_at(reference.from)].push_back(reference.from);
      }
    }
  }

  void find_guards() {
    for (auto& [index, addresses] : probes_) {
      std::ranges::sort(addresses);
      const auto start = graph_.functions[index].start;
      const auto& code = listing_.region_of(byte_of(start))->code;
      const auto found = guarded_instructions(*listing_.decoder, code, start, end_of(index), addresses);
      guarded_.insert(guarded_.end(), found.begin(), found.end());
    }
  }

  bool is_guarded(std::uint64_t address) const { return std::ranges::binary_search(guarded_, address); }

  bool is_near_probe(std::size_t function, std::uint64_t address) const {
    const auto found = probes_.find(function);
    if (found == probes_.end()) return false;
    const auto near = std::ranges::lower_bound(found->second, address - std::min(address, probe_to_pointer));
    return near != found->second.end() && *near <= address + probe_to_pointer;
  }

  const elf::File& file_;
  Listing& listing_;
  std::vector<elf::Pointer> pointers_;
  CallGraph graph_;
  std::set<std::size_t> resolvers_;
  // The addresses of the variables and functions that describe the CPU.
  std::set<std::uint64_t> answers_;
  // By function.
  std::map<std::size_t, std::vector<std::uint64_t>> probes_;
  std::vector<std::uint64_t> guarded_;
};

}  // namespace

std::size_t CallGraph::function_at(std::uint64_t address) const {
  const auto after = std::ranges::upper_bound(functions, address, {}, &Function::start);
  return after == functions.begin() ? 0 : after - functions.begin() - 1;
}

CallGraph make_call_graph(const elf::File& file, Listing& listing) {
  return GraphMaker(file, listing).make();
}

}  // namespace rootsmith::audit::cpu
