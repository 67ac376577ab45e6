#include "cpu/call_graph.hpp"

#include <elf.h>

#include <array>
#include <set>
#include <utility>

#include "cpu/anchors.hpp"
#include "cpu/probes.hpp"

namespace rootsmith::cpu {
namespace {

Probe::Kind kind_of_probe(std::string_view name) {
  return is_getauxval(name) ? Probe::Kind::getauxval : Probe::Kind::flag_word;
}

class GraphMaker {
 public:
  GraphMaker(const elf::File& file, const Listing& listing) : file_(file), listing_(listing) {}

  CallGraph make() {
    graph_.pointers = elf::relocated_pointers(file_);
    list_functions();
    if (file_.machine == EM_AARCH64) follow_anchors();
    list_tables();
    for (const auto* table : {&file_.dynamic_symbols, &file_.symbols}) {
      for (const auto& symbol : *table)
        add_symbol(symbol, table == &file_.dynamic_symbols || file_.is_object());
    }
    for (const auto address : listing_.probes) graph_.probes.push_back({address});
    // Reserving too much is cheap, as unused pages cost nothing, and it saves copying when the list grows.
    graph_.edges.reserve(2 * listing_.references.size() + graph_.pointers.size());
    for (const auto& reference : listing_.references) add_reference(reference);
    for (const auto& pointer : graph_.pointers) add_relocation(pointer);
    for (const auto& [from, kind, to] : anchored_) add_edge(from, to, false);
    std::ranges::sort(graph_.edges, {}, &Edge::address);
    follow_stubs();
    mark_starts();
    count_callers();
    graph_.mark_ways_to_probes();
    if (file_.is_program() && file_.libraries.empty()) mark_glibc();
    return std::move(graph_);
  }

 private:
  std::uint64_t byte_of(std::uint64_t address) const {
    return file_.machine == EM_ARM ? address & ~std::uint64_t{1} : address;
  }

  bool is_code(std::uint64_t address) const { return listing_.region_of(address) != nullptr; }

  // The function that starts there, or the table that holds it.
  std::optional<std::uint32_t> node_for(std::uint64_t address) const {
    const auto& nodes = graph_.nodes;
    if (is_code(address)) {
      const auto index = graph_.function_at(address | (file_.machine == EM_ARM ? 1 : 0));
      return byte_of(nodes[index].start) == byte_of(address) ? std::optional<std::uint32_t>(index)
                                                             : std::nullopt;
    }
    const auto tables = std::span(nodes).subspan(graph_.function_count);
    const auto after = std::ranges::upper_bound(tables, address, {}, &Node::start);
    if (after == tables.begin() || address >= after[-1].end) return std::nullopt;
    return &after[-1] - nodes.data();
  }

  void list_functions() {
    auto starts = listing_.functions;
    for (const auto& region : listing_.regions) starts.push_back(region.code.start);
    for (const auto& symbol : file_.symbols) {
      if (symbol.type == STT_NOTYPE && symbol.binding != STB_LOCAL && symbol.in_code)
        starts.push_back(symbol.address);
    }
    std::ranges::sort(starts);
    auto& nodes = graph_.nodes;
    for (const auto start : starts) {
      const auto* region = listing_.region_of(byte_of(start));
      if (region == nullptr) continue;
      if (!nodes.empty() && byte_of(nodes.back().start) == byte_of(start)) nodes.pop_back();
      if (!nodes.empty()) nodes.back().end = std::min(nodes.back().end, byte_of(start));
      nodes.push_back({start, region->code.end()});
    }
    graph_.function_count = nodes.size();
  }

  void follow_anchors() {
    const auto follow = [&](std::uint64_t from, std::uint64_t to) {
      if (is_code(from) && !is_code(to)) add_references_from_anchor(listing_, from, to, anchored_);
    };
    for (const auto& pointer : graph_.pointers) {
      if (file_.is_object() && !pointer.is_import()) follow(pointer.place, pointer.target);
    }
    for (const auto& [from, kind, to] : listing_.references) {
      if (!file_.is_object() && kind == Reference::Kind::pointer) follow(from, to);
    }
    std::erase_if(anchored_, [&](const Reference& each) { return graph_.pointer_at(each.to) == nullptr; });
  }

  // A table runs from an address that something names up to the next.
  void list_tables() {
    std::vector<std::uint64_t> places, bounds;
    for (const auto& pointer : graph_.pointers) {
      if (!is_code(pointer.place)) places.push_back(pointer.place);
    }
    if (places.empty()) return;
    const auto add_bound = [&](std::uint64_t address) {
      if (address + 4096 > places.front() && address <= places.back()) bounds.push_back(address);
    };
    for (const auto& section : file_.sections) {
      add_bound(section.address);
      // Each slot of the global offset table stands alone.
      for (std::size_t at = 0; section.name.starts_with(".got") && at < section.bytes.size();
           at += file_.bits / 8)
        add_bound(section.address + at);
    }
    for (const auto& pointer : graph_.pointers) add_bound(pointer.is_import() ? 0 : pointer.target);
    for (const auto& reference : listing_.references) add_bound(reference.to);
    for (const auto& reference : anchored_) add_bound(reference.to);
    for (const auto* table : {&file_.dynamic_symbols, &file_.symbols}) {
      for (const auto& symbol : *table)
        add_bound(symbol.defined && symbol.type == STT_OBJECT ? symbol.address : 0);
    }
    bounds.insert(bounds.end(), {0, places.back() + 1});
    std::ranges::sort(bounds);
    auto bound = bounds.begin();
    for (const auto place : places) {
      if (place < *bound || place == UINT64_MAX) continue;
      bound = std::upper_bound(bound, bounds.end(), place);
      if (bound == bounds.end()) return;
      graph_.nodes.push_back({bound[-1], *bound});
    }
  }

  void add_symbol(const elf::Symbol& symbol, bool is_linked_to) {
    // These are mapping symbols, and labels that an assembler made.
    if (!symbol.defined || symbol.name.empty() || symbol.name.starts_with('$') ||
        symbol.name.starts_with(".L") || symbol.name == "L0\001")
      return;
    // Where libgcc fills its variables in plain sight, each bit is followed.
    if (describes_cpu(symbol.name, file_.machine) &&
        (file_.is_object() || !symbol.name.starts_with("__cpu_"))) {
      const auto size = std::clamp<std::uint64_t>(symbol.in_code ? 1 : symbol.size, 1, 1024);
      answers_.emplace_back(Range(symbol.address, symbol.address + size), kind_of_probe(symbol.name));
    }
    const auto index = symbol.in_code || symbol.type == STT_OBJECT ? node_for(symbol.address) : std::nullopt;
    if (!index) return;
    auto& node = graph_.nodes[*index];
    if (node.name.empty()) node.name = symbol.name;
    node.never_returns |= is_known_never_to_return(symbol.name);
    // That function lists all of glibc's variants, also those that no resolver picks.
    node.is_resolver |= symbol.type == STT_GNU_IFUNC || symbol.name == "__libc_ifunc_impl_list";
    if (symbol.binding == STB_LOCAL || !is_linked_to) return;
    node.is_exported |= !symbol.hidden;
    if (file_.is_object()) graph_.exports[symbol.name] = *index;
  }

  std::uint32_t owner_of(std::uint64_t address) {
    const auto& nodes = graph_.nodes;
    if (address < nodes[last_owner_].start || address >= nodes[last_owner_].end)
      last_owner_ = is_code(address) ? graph_.function_at(address) : node_for(address).value_or(0);
    return last_owner_;
  }

  void add_edge(std::uint64_t address, std::uint64_t target, bool calls) {
    const auto from = owner_of(address);
    const bool is_function = from < graph_.function_count;
    if (is_function && target > graph_.nodes[from].start && target < graph_.nodes[from].end) return;
    for (const auto& [range, kind] : answers_) {
      if (is_function && target >= range.first && target < range.second)
        graph_.probes.push_back({address, kind});
    }
    calls = calls && is_code(target);
    const auto to = calls ? graph_.function_at(target) : node_for(target);
    if (!to || *to == from) return;
    graph_.edges.push_back({address, 0, from, static_cast<std::uint32_t>(*to), false, calls,
                            calls && byte_of(target) != byte_of(graph_.nodes[*to].start)});
  }

  bool is_for_computing(const elf::Symbol& symbol) const {
    const auto* version = file_.version_of(symbol);
    const auto starts = [&](const char* start) { return symbol.name.starts_with(start); };
    return std::ranges::any_of(std::array{"mem", "__mem", "__aeabi", "__tls_get", "_Unwind"}, starts) ||
           is_known_never_to_return(symbol.name) ||
           (version != nullptr && version->library.starts_with("libm."));
  }

  void note_question(std::uint64_t address, std::uint64_t target) {
    constexpr std::size_t longest_name = 32;
    const auto text = file_.loaded_at(target).substr(0, longest_name);
    if (stands_in_for_cpu(text.substr(0, text.find('\0'))))
      graph_.nodes[owner_of(address)].reads_stand_in = true;
    if (file_.is_mach_o && (text.starts_with("hw.optional.") || text.starts_with("machdep.cpu.")))
      graph_.nodes[owner_of(address)].asks_by_name = true;
  }

  void add_pointer(std::uint64_t address, const elf::Pointer& pointer, bool calls) {
    if (!pointer.is_import()) return add_edge(address, pointer.target, calls);
    const auto from = owner_of(address);
    auto& node = graph_.nodes[from];
    if (from < graph_.function_count && describes_cpu(pointer.symbol->name, file_.machine))
      graph_.probes.push_back({address, kind_of_probe(pointer.symbol->name)});
    if (calls && node.is_stub() && file_.machine == EM_PPC64 && !file_.is_object())
      stubs_in_code_.insert(from);
    node.sets_handler |=
        calls && (pointer.symbol->name.ends_with("signal") || pointer.symbol->name == "sigaction");
    node.sets_jump |= calls && pointer.symbol->name.ends_with("setjmp");
    node.uses_library |= calls && !is_for_computing(*pointer.symbol);
    if (file_.is_object()) {
      const auto symbol = static_cast<std::uint32_t>(pointer.symbol - file_.symbols.data());
      graph_.edges.push_back({address, 0, from, symbol, true, calls});
    } else if (calls && listing_.region_of(address)->is_linkage_table()) {
      node.compares |= node.is_stub() && pointer.symbol->name.ends_with("cmp");
      node.never_returns |= node.is_stub() && is_known_never_to_return(pointer.symbol->name);
    }
  }

  void add_reference(const Reference& reference) {
    const bool calls = reference.kind == Reference::Kind::call || reference.kind == Reference::Kind::jump;
    note_question(reference.from, reference.to);
    // Its relocations say what an object's data is.
    if (file_.is_object() && !calls && (file_.machine == EM_AARCH64 || !is_code(reference.to))) return;
    add_edge(reference.from, reference.to, calls);
    const auto* slot = calls || file_.is_object() ? nullptr : graph_.pointer_at(reference.to);
    if (slot == nullptr) return;
    const bool is_stub = listing_.region_of(reference.from)->is_linkage_table();
    // A variable may hold another address by then.
    const bool is_fixed =
        reference.kind == Reference::Kind::load && file_.section_name_at(reference.to) != ".data";
    add_pointer(reference.from, *slot, is_stub || is_fixed);
  }

  void add_relocation(const elf::Pointer& pointer) {
    if (const auto resolver = pointer.to_resolver ? node_for(pointer.target) : std::nullopt)
      graph_.nodes[*resolver].is_resolver = true;
    if (!is_code(pointer.place)) return add_pointer(pointer.place, pointer, false);
    note_question(pointer.place, pointer.target);
    const auto thumb =
        file_.machine == EM_ARM ? graph_.nodes[graph_.function_at(pointer.place | 1)].start & 1 : 0;
    // An object for PowerPC keeps addresses in its own table of contents.
    const bool names_slot =
        file_.machine == EM_PPC64 && !pointer.is_import() && file_.section_name_at(pointer.target) == ".toc";
    const auto* slot = names_slot ? graph_.pointer_at(pointer.target) : nullptr;
    add_pointer(pointer.place | thumb, slot != nullptr ? *slot : pointer, pointer.is_branch);
  }

  // To call a stub is to call what it leads to.
  void follow_stubs() {
    // On ARM, a stub for Thumb leads to the real one.
    for (int hops = file_.machine == EM_ARM ? 2 : 1; hops > 0; --hops) {
      std::map<std::size_t, Probe::Kind> stubs;
      for (const auto& [address, kind] : graph_.probes) {
        const auto index = graph_.function_at(address);
        const bool is_stub =
            listing_.region_of(byte_of(address))->is_linkage_table() || stubs_in_code_.contains(index);
        if (is_stub && kind != Probe::Kind::instruction) stubs[index] = kind;
      }
      for (std::size_t i = 0; i < graph_.edges.size() && !stubs.empty(); ++i) {
        const auto& edge = graph_.edges[i];
        const auto stub = edge.calls && !edge.is_import ? stubs.find(edge.to) : stubs.end();
        if (stub != stubs.end()) graph_.probes.push_back({edge.address, stub->second});
      }
    }
    for (const auto& edge : graph_.edges) {
      if (!edge.calls || edge.is_import || !graph_.nodes[edge.to].is_stub()) continue;
      auto& caller = graph_.nodes[edge.from];
      const auto& stub = graph_.nodes[edge.to];
      caller.uses_library |= stub.uses_library;
      caller.sets_handler |= stub.sets_handler;
      caller.sets_jump |= stub.sets_jump;
    }
    std::ranges::sort(graph_.probes, {}, &Probe::address);
    for (const auto& probe : graph_.probes) graph_.nodes[graph_.function_at(probe.address)].probes = true;
  }

  // A program's first instructions hand main's address to the libc, some by way of a table or a helper.
  void find_main(std::size_t index, int hops) {
    const auto& node = graph_.nodes[index];
    if (hops == 0 || node.size() > 128) return;
    for (const auto& edge : graph_.edges_in({node.start, node.end})) {
      const bool is_main = !edge.calls && edge.to < graph_.function_count;
      graph_.nodes[edge.to].is_main |= is_main;
      // Rust's main hands on the real one in turn.
      if (!is_main || (graph_.nodes[edge.to].size() <= 48 && file_.is_rust()))
        find_main(edge.to, is_main ? 1 : hops - 1);
    }
  }

  // The linker takes glibc last, starting with the file of the function that the entry point calls.
  void mark_glibc() {
    const auto entry = node_for(file_.entry);
    const auto is_of_glibc = [](const elf::Section& each) { return each.name == ".note.ABI-tag"; };
    if (!entry || std::ranges::none_of(file_.sections, is_of_glibc)) return;
    auto& nodes = graph_.nodes;
    const auto edges = graph_.edges_in({nodes[*entry].start, nodes[*entry].end});
    const auto call = std::ranges::find_if(edges, [](const Edge& each) { return each.calls; });
    if (call == edges.end() || call->to < *entry) return;
    std::vector<bool> is_named_from_below(graph_.function_count);
    for (const auto& edge : graph_.edges) {
      if (edge.to < graph_.function_count && (edge.from < edge.to || edge.from >= graph_.function_count))
        is_named_from_below[edge.to] = true;
    }
    // That function's own helpers lie just before it, and belong to glibc too.
    std::size_t first = call->to;
    const auto is_helper = [&](std::size_t index) {
      const auto calls_it = [&](const Edge& each) { return each.to == index && each.from >= first; };
      return std::ranges::any_of(graph_.edges_in({nodes[first].start, nodes[call->to].end}), calls_it) &&
             (!is_named_from_below[index] || nodes[index].probes);
    };
    while (first > *entry + 1 && is_helper(first - 1)) --first;
    for (auto i = first; i < graph_.function_count; ++i) nodes[i].is_of_libc = true;
  }

  void count_callers() {
    constexpr std::uint32_t none = UINT32_MAX;
    std::vector<std::uint32_t> first_caller(graph_.nodes.size(), none);
    for (const auto& edge : graph_.edges) {
      if (edge.is_import || edge.enters_midway) continue;
      auto& node = graph_.nodes[edge.to];
      const auto first = std::exchange(first_caller[edge.to], edge.from);
      node.has_one_caller =
          edge.calls && !node.is_exported && (first == none || (node.has_one_caller && first == edge.from));
    }
  }

  void mark_starts() {
    const auto mark = [&](std::uint64_t address) {
      if (const auto index = node_for(address); index && *index < graph_.function_count)
        graph_.nodes[*index].is_start = true;
    };
    for (const auto& section : file_.sections) {
      if (section.type != SHT_INIT_ARRAY && section.type != SHT_FINI_ARRAY &&
          section.type != SHT_PREINIT_ARRAY)
        continue;
      auto pointer = std::ranges::lower_bound(graph_.pointers, section.address, {}, &elf::Pointer::place);
      for (; pointer != graph_.pointers.end() && pointer->place - section.address < section.size; ++pointer)
        mark(pointer->target);
    }
    if (file_.is_object()) return;
    for (const auto address : {file_.entry, file_.dynamic_value(DT_INIT), file_.dynamic_value(DT_FINI)})
      mark(address);
    if (const auto entry = node_for(file_.entry); entry && file_.is_program()) find_main(*entry, 3);
    for (auto& node : graph_.nodes)
      node.is_main |= file_.is_program() && (node.name == "main" || node.name == "main.main");
  }

  const elf::File& file_;
  const Listing& listing_;
  CallGraph graph_;
  std::uint32_t last_owner_ = 0;
  // POWER's linker puts its stubs among the code.
  std::set<std::size_t> stubs_in_code_;
  // The pointers that code reaches by an offset from another variable's address.
  std::vector<Reference> anchored_;
  // The variables and functions that describe the CPU.
  std::vector<std::pair<Range, Probe::Kind>> answers_;
};

}  // namespace

std::size_t CallGraph::function_at(std::uint64_t address) const {
  const auto functions = std::span(nodes).first(function_count);
  const auto after = std::ranges::upper_bound(functions, address, {}, &Node::start);
  return after == functions.begin() ? 0 : after - functions.begin() - 1;
}

std::span<const Edge> CallGraph::edges_in(Range range) const {
  return {std::ranges::lower_bound(edges, range.first, {}, &Edge::address),
          std::ranges::lower_bound(edges, range.second, {}, &Edge::address)};
}

std::span<const Probe> CallGraph::probes_in(Range range) const {
  return {std::ranges::lower_bound(probes, range.first, {}, &Probe::address),
          std::ranges::lower_bound(probes, range.second, {}, &Probe::address)};
}

const elf::Pointer* CallGraph::pointer_at(std::uint64_t place) const {
  const auto found = std::ranges::lower_bound(pointers, place, {}, &elf::Pointer::place);
  return found != pointers.end() && found->place == place ? &*found : nullptr;
}

void CallGraph::mark_ways_to_probes() {
  constexpr int most_layers = 8;
  constexpr std::uint64_t longest_layer = 512;
  bool has_grown = false;
  for (auto& node : nodes)
    has_grown |= node.leads_to_probe =
        node.probes || node.catches_signals() || node.may_try_instructions || node.asks_by_name;
  for (int layer = 0; layer < most_layers && std::exchange(has_grown, false); ++layer) {
    for (const auto& edge : edges) {
      if (edge.is_import || edge.from >= function_count || !nodes[edge.to].leads_to_probe) continue;
      auto& caller = nodes[edge.from];
      if (caller.size() <= longest_layer) has_grown |= !std::exchange(caller.leads_to_probe, true);
    }
  }
}

bool is_known_never_to_return(std::string_view name) {
  return name == "abort" || name == "exit" || name == "_exit" || name == "__stack_chk_fail" ||
         name == "__assert_fail";
}

CallGraph make_call_graph(const elf::File& file, const Listing& listing) {
  return GraphMaker(file, listing).make();
}

}  // namespace rootsmith::cpu
