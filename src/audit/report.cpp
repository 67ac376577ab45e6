#include "audit/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace rootsmith::audit {
namespace {

std::string notes_summary(const std::vector<FileReport>& files) {
  constexpr std::pair<std::string_view, std::string_view> topics[]{
      {"cpu-dispatch", "Code for newer CPUs is guarded or unused"},
      {"cpu-allowed", "Code for newer CPUs is allowed"},
      {"search-path", "A library is found only through the program that loads it"},
      {"exec-stack", "An executable stack, which glibc 2.41 refuses to dlopen, is asked for"}};
  std::string text;
  for (const auto& topic : topics) {
    const auto count = std::ranges::count_if(files, [&](const FileReport& file) {
      return std::ranges::count(file.notes, topic.first, &Finding::rule) != 0;
    });
    if (count != 0) text += fmt::format("{} in {}; see --verbose.\n", topic.second, count_of_files(count));
  }
  return text;
}

// Empty unless the named systems disagree.
std::string failing_systems_text(const std::vector<Verdict>& verdicts) {
  std::set<std::string> failing, passing;
  for (const auto& each : verdicts) (each.obstacles.empty() ? passing : failing).insert(each.system);
  std::erase_if(passing, [&](const auto& name) { return failing.contains(name); });
  if (failing.empty() || passing.empty()) return "";
  return printable_line(fmt::format("Fails on {}, and not on {}.",
                                    join({failing.begin(), failing.end()}, ", "),
                                    join({passing.begin(), passing.end()}, ", ")));
}

Json findings_json(const std::vector<Finding>& findings) {
  auto list = Json::array();
  for (const auto& finding : findings) {
    auto causes = Json::array();
    for (const auto& cause : finding.causes) {
      causes.push_back(!cause.symbol.empty() ? Json{{"symbol", cause.symbol}}
                                             : Json{{"function", cause.function},
                                                    {"instruction", cause.instruction},
                                                    {"encoding", cause.encoding},
                                                    {"section", cause.section},
                                                    {"address", cause.address},
                                                    {"count", cause.count},
                                                    {"callers", cause.callers}});
    }
    list.push_back({{"rule", finding.rule},
                    {"subject", finding.subject},
                    {"message", finding.message},
                    {"remedy", finding.remedy},
                    {"systems", finding.systems},
                    {"causes", std::move(causes)}});
  }
  return list;
}

Json systems_json(const std::vector<Verdict>& verdicts) {
  auto list = Json::array();
  for (const auto& verdict : verdicts) {
    auto obstacles = Json::array();
    for (const auto& [rule, subject, message, files] : verdict.obstacles)
      obstacles.push_back({{"rule", rule}, {"subject", subject}, {"message", message}, {"files", files}});
    list.push_back({{"name", verdict.system},
                    {"architecture", verdict.architecture},
                    {"libc", verdict.libc},
                    {"policy", verdict.is_policy},
                    {"passed", verdict.obstacles.empty()},
                    {"unproven", verdict.unproven_files},
                    {"obstacles", std::move(obstacles)}});
  }
  return list;
}

}  // namespace

std::string count_of_files(std::size_t count) {
  return fmt::format("{} {}", count, count == 1 ? "file" : "files");
}

std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, '?');
  return text;
}

bool FileReport::is_unproven() const {
  return findings.empty() && std::ranges::count(notes, "unproven", &Finding::rule) > 0;
}

bool Report::passed() const {
  const auto has_a_system = [&](const Verdict& verdict) {
    return !is_survey || std::ranges::any_of(systems, [&](const Verdict& each) {
      return each.architecture == verdict.architecture && each.obstacles.empty();
    });
  };
  return std::ranges::all_of(files, [](const FileReport& file) { return file.findings.empty(); }) &&
         std::ranges::all_of(systems, has_a_system);
}

std::string Report::text(bool verbose) const {
  auto text = findings_text(files, verbose);
  const auto failed =
      std::ranges::count_if(files, [](const FileReport& file) { return !file.findings.empty(); });
  const auto unproven = std::ranges::count_if(files, &FileReport::is_unproven);
  text += is_survey ? survey_table(systems) : failing_systems_text(systems);
  for (const auto& note : notes) text += note + "\n";
  if (!verbose) text += notes_summary(files);
  const auto count = count_of_files(files.size());
  auto tally = failed != 0 ? fmt::format("{} of {} failed", failed, count) : "";
  if (unproven != 0)
    tally += failed != 0 ? fmt::format(" and {} unproven", unproven)
                         : fmt::format("{} of {} unproven", unproven, count);
  const auto last = is_survey
                        ? (tally.empty() ? "" : tally + ". ") + survey_summary(systems)
                        : fmt::format("{} for {}", tally.empty() ? count + " passed" : tally, judged_for);
  Strings limits;
  for (const auto& each : unchecked) limits.push_back(each.what);
  return text + printable_line(limits.empty() ? last : last + "; not checked: " + join(limits, "; "));
}

Json Report::json() const {
  auto list = Json::array();
  for (const auto& file : files) {
    list.push_back({{"path", file.path},
                    {"member", file.member},
                    {"verdict", !file.findings.empty() ? "failed"
                                : file.is_unproven()   ? "unproven"
                                                       : "passed"},
                    {"kind", file.kind},
                    {"machine", file.machine},
                    {"libraries", file.libraries},
                    {"versions", file.versions},
                    {"glibc", file.glibc},
                    {"kernel", file.kernel},
                    {"undecoded_bytes", file.undecoded_bytes},
                    {"findings", findings_json(file.findings)},
                    {"notes", findings_json(file.notes)}});
  }
  auto limits = Json::array();
  for (const auto& each : unchecked)
    limits.push_back({{"rule", each.rule}, {"what", each.what}, {"files", each.files}});
  return {{"version", 1},
          {"passed", passed()},
          {"target",
           {{"triple", target.triple}, {"cpu", target.cpu}, {"fpu", target.fpu}, {"glibc", target.glibc}}},
          {"notes", notes},
          {"systems", systems_json(systems)},
          {"unchecked", std::move(limits)},
          {"files", std::move(list)}};
}

}  // namespace rootsmith::audit
