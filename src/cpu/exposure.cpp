#include "cpu/exposure.hpp"

#include <utility>

#include "cpu/probes.hpp"
#include "cpu/spread.hpp"

namespace rootsmith::cpu {
namespace {

using Place = LinkedGraphs::Place;
using Ways = std::map<Place, Place>;

// Solves the reachability game of exposure.hpp within one function.
class Game {
 public:
  Game(const Body& body, const Tests& tests, std::vector<bool> won)
      : body_(body), won_(std::move(won)), is_plain_(won_.size()), ways_(won_.size()), before_(won_.size()) {
    for (const auto block : tests.plain_forks) is_plain_[block] = true;
    for (std::uint32_t i = 0; i < won_.size(); ++i) {
      const auto& block = body.blocks[i];
      // Only a switch leads to the blocks that nothing names. The entry's are handlers of exceptions.
      const auto next = block.own_count == 0 ? std::span(block.next) : block.own_next();
      const auto fork = std::ranges::find(tests.forks, i, &Fork::block);
      for (const auto each : next) {
        if (fork != tests.forks.end() && fork->towards(body, each) != 0) continue;
        ways_[i].push_back(each);
        before_[each].push_back(i);
      }
    }
  }

  bool is_won() {
    const auto can_end = leading_to_exit(std::vector<bool>(won_.size()));
    for (bool has_grown = true; has_grown && !won_[0];) {
      has_grown = false;
      const auto can_escape = leading_to_exit(won_);
      const auto is_won_block = [&](std::uint32_t each) { return won_[each]; };
      for (auto i = won_.size(); i-- > 0;) {
        if (won_[i]) continue;
        const bool is_forced =
            !ways_[i].empty() && !is_exit(i) && std::ranges::all_of(ways_[i], is_won_block);
        won_[i] = is_forced || (can_end[i] && !can_escape[i]) ||
                  (is_plain_[i] && std::ranges::any_of(ways_[i], is_won_block));
        has_grown |= won_[i];
      }
    }
    return won_[0];
  }

 private:
  bool is_exit(std::size_t block) const {
    const auto& it = body_.blocks[block];
    return ways_[block].empty() || (it.is_exit && it.own_count > 0);
  }

  std::vector<bool> leading_to_exit(const std::vector<bool>& avoided) const {
    std::vector<bool> seen(won_.size());
    std::vector<std::uint32_t> todo;
    const auto add = [&](std::uint32_t block) {
      if (!seen[block] && !avoided[block]) seen[block] = true, todo.push_back(block);
    };
    for (std::uint32_t i = 0; i < seen.size(); ++i) {
      if (is_exit(i)) add(i);
    }
    while (!todo.empty()) {
      const auto block = todo.back();
      todo.pop_back();
      std::ranges::for_each(before_[block], add);
    }
    return seen;
  }

  const Body& body_;
  std::vector<bool> won_, is_plain_;
  std::vector<std::vector<std::uint32_t>> ways_, before_;
};

class Exposer {
 public:
  Exposer(const LinkedGraphs& graphs, std::deque<Answers>& answers) : graphs_(graphs), answers_(answers) {}

  void run() {
    find_roots();
    auto roots = starts_;
    roots.insert(roots.end(), exports_.begin(), exports_.end());
    const auto called = reached_from(roots, [](const Edge& edge, Place) { return is_direct(edge); });
    roots.insert(roots.end(), loose_tables_.begin(), loose_tables_.end());
    const auto spread = spread_in(reached_from(roots, [](const Edge&, Place) { return true; }), called);
    Features in_doubt = 0;
    for (const auto& each : answers_) in_doubt |= each.in_doubt();
    const bool asks = std::ranges::any_of(answers_, &Answers::has_probes);
    const bool is_library = !graphs_.programs[0].file.is_program();
    const bool may_be_variants = (asks || is_library) && !spread.has_ordinary_code();
    if (asks && is_library && may_be_variants) in_doubt = ~Features{0};
    if (spread.is_scattered()) in_doubt = 0;
    if (in_doubt != 0 || is_library) play(called);
    // Even a library that asks nothing may be told by its caller, and then pick from a table.
    const auto takes = [&](const Edge& edge, Place to) {
      if (is_library && is_named_for_a_cpu(graphs_[to].name)) return false;
      return !may_be_variants || edge.calls || graphs_.is_table(to) || graphs_[to].uses_library ||
             (!is_library && uses_of(to).empty());
    };
    for (const auto& [place, before] : reached_from(roots, takes)) expose(place, before, in_doubt);
  }

 private:
  void find_roots() {
    int named_variants = 0;
    graphs_.for_each_node([&](Place place) {
      const auto& node = graphs_[place];
      named_variants +=
          node.is_exported && !node.is_shared && !uses_of(place).empty() && may_describe_cpu(node.name) ? 1
                                                                                                        : 0;
      if (node.vouched != 0 || node.catches_signals()) return;
      const bool is_unnamed = !node.is_named && !node.is_exported;
      const bool is_internal = node.name.starts_with("__") || is_named_for_a_cpu(node.name);
      if (node.is_start || node.is_main || (node.name == "main" && node.is_exported)) {
        starts_.push_back(place);
      } else if (graphs_.is_table(place)) {
        if (is_unnamed || graphs_.is_open(place)) loose_tables_.push_back(place);
      } else if (is_unnamed ? graphs_.programs[place.program].file.is_object()
                            : graphs_.is_open(place) && !is_internal) {
        exports_.push_back(place);
      }
    });
    // A library that exports variants by name may have others with plain names, such as those that take wide
    // vectors.
    constexpr int several = 3;
    if (named_variants >= several) exports_.clear();
  }

  Spread spread_in(const Ways& reached, const Ways& called_from_root) const {
    Spread spread;
    std::set<Place> incidental;
    for (const auto& [place, before] : reached) {
      const auto style = uses_of(place).empty() || graphs_[place].may_try_instructions
                             ? Style::baseline
                             : style_of(graphs_.programs[place.program], place.node);
      spread.all += style != Style::baseline ? 1 : 0;
      spread.variants += style == Style::variant ? 1 : 0;
      if (style != Style::incidental && !(style == Style::leaf && called_from_root.contains(place))) continue;
      incidental.insert(place);
      spread.called_from_root += called_from_root.count(place);
    }
    spread.incidental = incidental.size();
    graphs_.for_each_node([&](Place place) {
      spread.guarded +=
          graphs_[place].is_reached && graphs_[place].vouched != 0 && !uses_of(place).empty() ? 1 : 0;
    });
    for (const auto& each : reached)
      graphs_.for_each_edge(each.first, [&](const Edge& edge, Place to) {
        spread.called += is_direct(edge) ? incidental.erase(to) : 0;
      });
    spread.called = std::max(spread.called, spread.called_from_root);
    return spread;
  }

  std::span<Use> uses_of(Place place) const {
    if (graphs_.is_table(place)) return {};
    return graphs_.programs[place.program].uses_in({graphs_[place].start, graphs_[place].end});
  }

  // Marks the function's untested uses as exposed, except those that need a feature in `but`.
  void expose(Place place, Place before, Features but = 0) const {
    if (before != place && before.program == place.program && graphs_[place].exposed_by == UINT32_MAX)
      graphs_[place].exposed_by = before.node;
    if (graphs_[place].is_of_libc || graphs_[place].may_try_instructions) return;
    const bool is_x86 = family_of(graphs_.programs[place.program].file.machine)->unit == 1;
    for (auto& use : uses_of(place)) {
      // Old CPUs run lzcnt as bsr, which makes a probe of it.
      use.is_exposed |= is_untested(use) && (use.missing & but) == 0 &&
                        !(is_x86 && use.missing == x86::lzcnt && graphs_[place].probes);
    }
  }

  // Breadth first, so that the way that a report shows is short. Gives each place, and the one before it.
  template <typename Takes>
  Ways reached_from(const std::vector<Place>& roots, const Takes& takes) const {
    Ways seen;
    for (const auto root : roots) seen.emplace(root, root);
    for (std::deque<Place> todo(roots.begin(), roots.end()); !todo.empty(); todo.pop_front()) {
      const auto from = todo.front();
      graphs_.for_each_edge(from, [&](const Edge& edge, Place to) {
        if (edge.vouched == 0 && graphs_[to].vouched == 0 && !graphs_[to].catches_signals() &&
            takes(edge, to) && seen.emplace(to, from).second)
          todo.push_back(to);
      });
    }
    return seen;
  }

  static bool is_direct(const Edge& edge) { return edge.calls && !edge.enters_midway && edge.vouched == 0; }

  bool wins(Place place) {
    auto& program = graphs_.programs[place.program];
    const auto& body = program.body_of(place.node);
    if (body.blocks.empty()) return false;
    std::vector<bool> won(body.blocks.size());
    const auto win_at = [&](std::uint64_t address) {
      const auto index = body.block_at(address);
      if (!index) return;
      const auto& block = body.blocks[*index];
      // A jump that forks is taken on only one outcome.
      if (!block.forks || address < body.last_of(block).address) won[*index] = true;
    };
    for (const auto& use : uses_of(place)) {
      if (is_untested(use) && !graphs_[place].may_try_instructions) win_at(use.address);
    }
    graphs_.for_each_edge(place, [&](const Edge& edge, Place to) {
      if (is_direct(edge) && won_.contains(to)) win_at(edge.address);
    });
    // Most are won or lost whatever their forks are, and tracing is slow.
    return Game(body, {}, won).is_won() ||
           Game(body, answers_[place.program].tests_in(place.node), won).is_won();
  }

  void find_won(const Ways& candidates) {
    std::map<Place, std::vector<Place>> callers;
    std::set<Place> todo;
    for (const auto& each : candidates) {
      const auto from = each.first;
      if (std::ranges::any_of(uses_of(from), is_untested)) todo.insert(from);
      graphs_.for_each_edge(from, [&](const Edge& edge, Place to) {
        if (is_direct(edge)) callers[to].push_back(from);
      });
    }
    while (!todo.empty()) {
      for (const auto place : std::exchange(todo, {})) {
        if (won_.contains(place) || !wins(place)) continue;
        won_.insert(place);
        todo.insert(callers[place].begin(), callers[place].end());
      }
    }
  }

  bool only_answers(Place place) const {
    bool acts_on_it = false;
    graphs_.for_each_edge(place,
                          [&](const Edge& edge, Place) { acts_on_it |= edge.calls && edge.vouched != 0; });
    return !acts_on_it && answers_[place.program].returns_answer(place.node);
  }

  // Whether the library tells its callers what the CPU has, or exports variants for them to pick from.
  bool leaves_choice_to_callers() const {
    bool does = false;
    graphs_.for_each_node([&](Place place) {
      const auto& node = graphs_[place];
      if (does || !node.is_exported) return;
      const bool is_variant = !uses_of(place).empty() &&
                              (!graphs_.is_open(place) ||
                               style_of(graphs_.programs[place.program], place.node) != Style::incidental);
      does = is_variant || only_answers(place) || may_describe_cpu(node.name);
    });
    return does;
  }

  void play(const Ways& called) {
    find_won(called);
    const auto is_won = [&](Place place) { return won_.contains(place); };
    const auto ordinary = std::ranges::count_if(exports_, [&](Place place) {
      return is_won(place) && style_of(graphs_.programs[place.program], place.node) != Style::variant;
    });
    auto roots = starts_;
    if (2 * ordinary >= std::ssize(exports_) || !leaves_choice_to_callers())
      roots.insert(roots.end(), exports_.begin(), exports_.end());
    std::erase_if(roots, std::not_fn(is_won));
    for (const auto& [place, before] :
         reached_from(roots, [&](const Edge&edge, Place to) { return is_direct(edge) && is_won(to); }))
      expose(place, before);
  }

  const LinkedGraphs& graphs_;
  std::deque<Answers>& answers_;
  // What the loader runs, the functions that other files may call with no test, and the tables that code may
  // reach unseen.
  std::vector<Place> starts_, exports_, loose_tables_;
  std::set<Place> won_;
};

}  // namespace

void find_exposed_uses(const LinkedGraphs& graphs, std::deque<Answers>& answers) {
  Exposer(graphs, answers).run();
}

}  // namespace rootsmith::cpu
