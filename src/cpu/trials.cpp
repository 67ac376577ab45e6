#include "cpu/trials.hpp"

#include <elf.h>

#include <set>

namespace rootsmith::cpu {
namespace {

using Functions = std::set<std::size_t>;

// Linux gives it this number on every machine that has a decoder.
constexpr std::uint64_t sigill = 4;

// A function that makes the system call rt_sigaction holds both runs of bytes.
struct SystemCall {
  std::uint16_t machine;
  std::string_view number;
  std::string_view trap;
};

bool sets_handler_by_system_call(const Program& program, const Node& node) {
  using namespace std::string_view_literals;
  static constexpr SystemCall calls[]{
      {EM_X86_64, "\x0d\0\0\0"sv, "\x0f\x05"},             // 13; syscall
      {EM_386, "\xb8\xae\0\0\0"sv, ""},                    // mov $174, %eax
      {EM_AARCH64, "\xc8\x10\x80\xd2", "\x01\0\0\xd4"sv},  // mov x8, 134; svc
      {EM_ARM, "\xae\x70\xa0\xe3", ""},                    // mov r7, 174
      {EM_ARM, "\xae\x27", "\0\xdf"sv},                    // the same in Thumb; svc
      {EM_ARM, "\x4f\xf0\xae\x0c", ""},                    // mov ip, 174, for glibc's helper
      {EM_PPC64, "\xad\0\0\x38"sv, ""},                    // li r0, 173
      {EM_PPC64, "\x38\0\0\xad"sv, ""},                    // the same, big-endian
      {EM_S390, "\x0a\xae", ""},                           // svc 174
      {EM_S390, "\xa7\x19\0\xae"sv, "\x0a\0"sv},           // lghi %r1, 174; svc 0
      {EM_LOONGARCH, "\x0b\x18\x82", "\0\0\x2b\0"sv},      // li.w a7, 134; syscall
      {EM_RISCV, "\x93\x08\x60\x08", "\x73\0\0\0"sv}};     // li a7, 134; ecall
  const auto start = node.start & ~std::uint64_t{program.file.machine == EM_ARM};
  const auto& code = program.listing.region_of(start)->code;
  const auto bytes = code.bytes.substr(start - code.start, node.end - start);
  return std::ranges::any_of(calls, [&](const SystemCall& each) {
    return each.machine == program.file.machine && bytes.find(each.number) != bytes.npos &&
           bytes.find(each.trap) != bytes.npos;
  });
}

// These functions, and those that call one of them which is no larger than `largest`.
Functions with_callers(const CallGraph& graph, const Functions& functions, std::uint64_t largest) {
  auto all = functions;
  for (const auto& edge : graph.edges) {
    if (edge.calls && !edge.is_import && edge.from < graph.function_count && functions.contains(edge.to) &&
        graph.nodes[edge.to].size() <= largest)
      all.insert(edge.from);
  }
  return all;
}

Functions that_set_handlers(const Program& program) {
  constexpr std::uint64_t largest_wrapper = 1024;
  // A program calls signal, which calls sigaction, which calls the function with the system call.
  constexpr int layers = 3;
  const auto& graph = program.graph;
  const bool holds_its_libc = program.file.is_program() && program.file.libraries.empty();
  Functions found;
  for (std::size_t i = 0; i < graph.function_count; ++i) {
    const auto& node = graph.nodes[i];
    if (node.sets_handler ||
        (holds_its_libc && node.size() <= largest_wrapper && sets_handler_by_system_call(program, node)))
      found.insert(i);
  }
  for (int i = 0; holds_its_libc && i < layers; ++i) found = with_callers(graph, found, largest_wrapper);
  return found;
}

// Whether the function makes a call whose first argument is SIGILL.
bool passes_sigill(Program& program, std::size_t function) {
  const auto& convention = family_of(program.file.machine)->convention;
  const auto& code = program.listing.region_of(program.graph.nodes[function].start)->code;
  std::set<Register> holders;
  bool is_on_stack = false;
  for (const auto& instruction : program.body_of(function).instructions) {
    const bool is_first =
        program.file.machine == EM_386 ? is_on_stack : holders.contains(convention.arguments[0]);
    if (is_first && (instruction.calls || instruction.leaves)) return true;
    if (instruction.calls) holders.erase(convention.arguments[0]);
    Operations operations;
    program.listing.decoder->translate(code, instruction.address, operations);
    for (const auto& each : operations.all) {
      const bool adds = each.kind == Operation::Kind::add;
      if (each.kind == Operation::Kind::store) {
        is_on_stack = each.source == convention.stack && holders.contains(each.target);
      } else if (each.source == always_zero ? adds && each.number == sigill
                                            : adds && each.number == 0 && holders.contains(each.source)) {
        holders.insert(each.target);
      } else if (each.kind != Operation::Kind::bit_and || each.source != each.target) {
        holders.erase(each.target);
      }
    }
  }
  return false;
}

}  // namespace

void mark_trials(Program& program) {
  // A function with more newer instructions than this works with them, and does not just try them.
  constexpr std::size_t most_tried = 16;
  auto& graph = program.graph;
  auto catchers = that_set_handlers(program);
  std::erase_if(catchers, [&](std::size_t each) {
    return graph.nodes[each].is_of_libc || !passes_sigill(program, each);
  });
  if (catchers.empty()) return;
  // One helper may set the handler, and another may hold the instruction.
  auto nearby = with_callers(graph, catchers, Node::most_small_bytes);
  for (const auto function : Functions(nearby)) {
    for (const auto& edge : graph.edges_in({graph.nodes[function].start, graph.nodes[function].end})) {
      if (edge.calls && !edge.is_import && graph.nodes[edge.to].is_small() &&
          !graph.nodes[edge.to].is_of_libc)
        nearby.insert(edge.to);
    }
  }
  const auto count_uses = [&](std::size_t each) {
    return program.uses_in({graph.nodes[each].start, graph.nodes[each].end}).size();
  };
  std::erase_if(nearby, [&](std::size_t each) { return count_uses(each) > most_tried; });
  if (std::ranges::none_of(nearby, count_uses)) return;
  for (const auto function : nearby) graph.nodes[function].may_try_instructions = true;
  graph.mark_ways_to_probes();
}

}  // namespace rootsmith::cpu
