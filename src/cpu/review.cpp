#include "cpu/review.hpp"

#include <utility>

namespace rootsmith::cpu {
namespace {

// Past these limits a place is in doubt without a look, which is quick and never clears a file.
constexpr std::size_t most_reviewed_callers = 64;
constexpr std::uint64_t most_searched_bytes = 1 << 20;

class Reviewer {
 public:
  Reviewer(Program& program, Facts& facts) : program_(program), graph_(program.graph), facts_(facts) {}

  Doubts run(const std::set<std::size_t>& traced) {
    for (const auto function : traced) look_at(function);
    look_at_writers_of_variables();
    if (!read_fields_.empty()) look_at_writers_of_fields();
    while (!testers_.empty()) look_at_callers(std::exchange(testers_, {}));
    return std::move(doubts_);
  }

 private:
  void look_at(std::size_t function) {
    const auto& node = graph_.nodes[function];
    if (!node.is_reached || node.is_of_libc || node.is_resolver || !seen_.insert(function).second) return;
    if (node.reads_stand_in) return;
    auto tests = trace(program_, function, facts_);
    doubts_.add(std::move(tests.doubts));
    if (tests.count() == 0) return;
    read_fields_.merge(tests.read_fields);
    note_tester(function);
  }

  void note_tester(std::size_t function) {
    const auto& summary = facts_.functions[function];
    if ((!summary.arguments.empty() || !summary.stack_arguments.empty()) &&
        all_testers_.insert(function).second)
      testers_.insert(function);
  }

  void look_at_writers_of_variables() {
    for (const auto& [from, kind, to] : program_.listing.references) {
      if (kind == Reference::Kind::store && facts_.variable(to, 1) != nullptr)
        look_at(graph_.function_at(from));
    }
    // A table of options, such as getopt_long's, holds the address of each flag that it sets.
    for (const auto& pointer : graph_.pointers) {
      if (pointer.is_import() || facts_.variable(pointer.target, 1) == nullptr) continue;
      if (program_.file.section_name_at(pointer.place).starts_with(".data"))
        doubts_.variables.insert(pointer.target);
    }
  }

  bool stores_in_a_field_with_answers(const Node& node) const {
    const auto& region = *program_.listing.region_of(node.start);
    const auto stack = family_of(program_.file.machine)->convention.stack;
    Operations operations;
    for (const auto address : program_.listing.instructions_in(region, node.start, node.end))
      program_.listing.decoder->translate(region.code, address, operations);
    return std::ranges::any_of(operations.all, [&](const Operation& each) {
      return each.kind == Operation::Kind::store && each.source != stack &&
             facts_.field(each.number, each.width) != nullptr;
    });
  }

  // A field is known only by its offset and width, so any function may write it, or another structure's field
  // that looks the same.
  void look_at_writers_of_fields() {
    std::uint64_t bytes = 0;
    for (const auto& region : program_.listing.regions) bytes += region.code.bytes.size();
    if (bytes > most_searched_bytes) return doubts_.fields.merge(read_fields_);
    for (std::size_t i = 0; i < graph_.function_count && !std::ranges::includes(doubts_.fields, read_fields_);
         ++i) {
      if (!graph_.nodes[i].is_of_libc && stores_in_a_field_with_answers(graph_.nodes[i])) look_at(i);
    }
  }

  void look_at_callers(const std::set<std::size_t>& functions) {
    std::map<std::size_t, std::set<std::size_t>> callers;
    std::set<std::size_t> called_by_address;
    for (const auto& edge : graph_.edges) {
      if (edge.is_import || edge.vouched != 0 || !functions.contains(edge.to)) continue;
      edge.calls ? callers[edge.to].insert(edge.from) : called_by_address.insert(edge.to);
    }
    for (const auto function : functions) {
      const auto& node = graph_.nodes[function];
      if (node.is_exported || called_by_address.contains(function) ||
          callers[function].size() > most_reviewed_callers) {
        const auto& summary = facts_.functions[function];
        for (const auto& each : summary.arguments) doubts_.arguments.emplace(node.start, each.first);
        for (const auto& each : summary.stack_arguments)
          doubts_.stack_arguments.emplace(node.start, each.first);
        continue;
      }
      for (const auto caller : callers[function]) {
        look_at(caller);
        note_tester(caller);
      }
    }
  }

  Program& program_;
  const CallGraph& graph_;
  Facts& facts_;
  Doubts doubts_;
  std::set<std::size_t> seen_;
  std::set<std::pair<std::uint64_t, unsigned>> read_fields_;
  // The functions that may test an argument, or hand it to one that does. The first set has those whose
  // callers are still to be looked at.
  std::set<std::size_t> testers_, all_testers_;
};

}  // namespace

Doubts review(Program& program, Facts& facts, const std::set<std::size_t>& traced) {
  return Reviewer(program, facts).run(traced);
}

}  // namespace rootsmith::cpu
