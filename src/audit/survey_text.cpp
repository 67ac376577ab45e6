#include <fmt/format.h>

#include <algorithm>

#include "audit/linkage.hpp"
#include "audit/report.hpp"
#include "target/system.hpp"

namespace rootsmith::audit {
namespace {

std::string label_of(const Obstacle& obstacle) {
  static const std::map<std::string, std::string> labels{{"kernel", "Linux {}"},
                                                         {"page-size", "alignment of {}"},
                                                         {"run-path", "run path {}"},
                                                         {"symbol", "symbol {}"},
                                                         {"libc", "another libc"},
                                                         {"loader", "another loader"},
                                                         {"exec-stack", "executable stack"},
                                                         {"relocations", "relocation tables"}};
  const auto label = labels.find(obstacle.rule);
  return label != labels.end() ? replace_all(label->second, "{}", obstacle.subject) : obstacle.subject;
}

// Of each family of versions, the newest says it all.
std::string obstacles_text(std::vector<Obstacle> obstacles) {
  constexpr std::size_t shown = 4;
  // A long list of CPU features would otherwise hide the libc.
  std::stable_partition(obstacles.begin(), obstacles.end(),
                        [](const Obstacle& each) { return each.rule != "cpu" && each.rule != "unproven"; });
  Strings labels;
  std::set<std::string> files;
  for (const auto& obstacle : obstacles) {
    const auto is_superseded = [&](const Obstacle& other) {
      if (obstacle.rule == "dependency" || obstacle.rule == "loader")
        return other.rule != "dependency" && other.rule != "loader";
      return (obstacle.rule == "glibc" || obstacle.rule == "version") &&
             target::split_version(other.subject).first == target::split_version(obstacle.subject).first &&
             is_earlier_version(obstacle.subject, other.subject);
    };
    const auto label = label_of(obstacle);
    if (std::ranges::any_of(obstacles, is_superseded)) continue;
    if (std::ranges::count(labels, label) == 0) labels.push_back(label);
    files.insert(obstacle.files.begin(), obstacle.files.end());
  }
  const auto more = labels.size() - std::min(labels.size(), shown);
  labels.resize(labels.size() - more);
  return fmt::format("{}{} in {}", join(labels, ", "), more != 0 ? fmt::format(" and {} more", more) : "",
                     files.size() == 1 ? *files.begin() : count_of_files(files.size()));
}

}  // namespace

std::string survey_table(const std::vector<Verdict>& verdicts) {
  std::vector<Strings> rows{{"SYSTEM", "LIBC", "RUNS", "IN THE WAY"}};
  for (const auto& verdict : verdicts) {
    const bool runs = verdict.obstacles.empty();
    rows.push_back({verdict.system + "/" + verdict.architecture, verdict.libc,
                    !runs                            ? "no"
                    : verdict.unproven_files.empty() ? "yes"
                                                     : "unproven",
                    runs ? "" : printable(obstacles_text(verdict.obstacles))});
  }
  return format_table(rows);
}

std::string survey_summary(const std::vector<Verdict>& verdicts) {
  Strings parts;
  for (auto first = verdicts.begin(); first != verdicts.end();) {
    const auto last = std::find_if(
        first, verdicts.end(), [&](const Verdict& each) { return each.architecture != first->architecture; });
    Strings oldest;
    for (const bool is_policy : {false, true}) {
      const auto found = std::find_if(first, last, [&](const Verdict& each) {
        return each.obstacles.empty() && each.is_policy == is_policy;
      });
      if (found != last) oldest.push_back(found->system);
    }
    const auto count = std::count_if(first, last, [](const Verdict& each) { return each.obstacles.empty(); });
    parts.push_back(fmt::format("{} of {} systems for {}{}", count, last - first, first->architecture,
                                oldest.empty() ? "" : ", from " + join(oldest, " and ")));
    first = last;
  }
  return "Runs on " + join(parts, "; on ");
}

}  // namespace rootsmith::audit
