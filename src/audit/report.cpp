#include "audit/report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rootsmith::audit {
namespace {

constexpr std::size_t causes_shown = 5;

std::string printable_line(const std::string& line) { return printable(line) + "\n"; }

std::string cause_text(const Cause& cause) {
  if (!cause.symbol.empty()) return cause.symbol;
  return fmt::format("{} [{}] in {} at {:#x}{}{}", cause.instruction, cause.encoding,
                     cause.function.empty() ? "a function with no name" : cause.function, cause.address,
                     cause.section.empty() ? "" : " of " + cause.section,
                     cause.count > 1 ? fmt::format(", and {} more there", cause.count - 1) : "");
}

std::string finding_text(const Finding& finding, const char* label, bool verbose) {
  auto text = printable_line(fmt::format("  {}: {} [{}]", label, finding.message, finding.rule));
  const auto shown = verbose ? finding.causes.size() : std::min(finding.causes.size(), causes_shown);
  for (std::size_t i = 0; i < shown; ++i) text += printable_line("      " + cause_text(finding.causes[i]));
  if (shown < finding.causes.size())
    text += fmt::format("      and {} more\n", finding.causes.size() - shown);
  return finding.remedy.empty() ? text : text + printable_line("    " + finding.remedy);
}

std::string file_text(const FileReport& file, bool verbose) {
  auto title = file.title() + ": " + file.kind;
  if (!file.machine.empty()) title += ", " + file.machine;
  if (!file.glibc.empty()) title += ", glibc " + file.glibc;
  if (!file.kernel.empty()) title += ", Linux " + file.kernel;
  auto text = printable_line(title);
  for (const auto& finding : file.findings) text += finding_text(finding, "error", verbose);
  for (const auto& note : file.notes) text += verbose ? finding_text(note, "note", true) : "";
  return text;
}

std::string notes_summary(const std::vector<FileReport>& files) {
  constexpr std::pair<std::string_view, std::string_view> topics[]{
      {"cpu-dispatch", "Code for newer CPUs is chosen at run time"},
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
                                                    {"count", cause.count}});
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
  std::string text;
  std::size_t failed = 0;
  for (const auto& file : files) {
    failed += file.findings.empty() ? 0 : 1;
    if (verbose || !file.findings.empty() || files.size() == 1) text += file_text(file, verbose);
  }
  if (is_survey) text += survey_table(systems);
  for (const auto& note : notes) text += note + "\n";
  if (!verbose) text += notes_summary(files);
  const auto count = count_of_files(files.size());
  auto last = failed == 0 ? fmt::format("{} passed for {}", count, judged_for)
                          : fmt::format("{} of {} failed for {}", failed, count, judged_for);
  if (is_survey)
    last = (failed == 0 ? "" : fmt::format("{} of {} failed. ", failed, count)) + survey_summary(systems);
  Strings limits;
  for (const auto& each : unchecked) limits.push_back(each.what);
  return text + printable_line(limits.empty() ? last : last + "; not checked: " + join(limits, "; "));
}

Json Report::json() const {
  auto list = Json::array();
  for (const auto& file : files) {
    list.push_back({{"path", file.path},
                    {"member", file.member},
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
