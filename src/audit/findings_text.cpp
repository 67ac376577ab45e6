#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "audit/linkage.hpp"
#include "audit/report.hpp"
#include "target/system.hpp"

namespace rootsmith::audit {
namespace {

constexpr std::size_t causes_shown = 5;

std::string cause_text(const Cause& cause) {
  if (!cause.symbol.empty()) return cause.symbol;
  return fmt::format("{} [{}] in {} at {:#x}{}{}", cause.instruction, cause.encoding,
                     cause.function.empty() ? "a function with no name" : cause.function, cause.address,
                     cause.section.empty() ? "" : " of " + cause.section,
                     cause.count > 1 ? fmt::format(", and {} more there", cause.count - 1) : "");
}

std::string way_text(Strings callers, bool is_whole) {
  constexpr std::ptrdiff_t nearest = 3;
  if (!is_whole && std::ssize(callers) > nearest + 2)
    *callers.erase(callers.begin() + nearest, callers.end() - 2) = "...";
  return join(callers, " < ");
}

// `also` says which other files have it.
std::string finding_text(const Finding& finding, const char* label, bool verbose,
                         const std::string& also = "") {
  auto text = printable_line(fmt::format("  {}: {} [{}]", label, finding.message, finding.rule));
  const auto shown = verbose ? finding.causes.size() : std::min(finding.causes.size(), causes_shown);
  for (std::size_t i = 0; i < shown; ++i) {
    const auto& cause = finding.causes[i];
    text += printable_line("      " + cause_text(cause));
    if (!cause.callers.empty() && (i == 0 || verbose))
      text += printable_line("        reached from " + way_text(cause.callers, verbose));
  }
  if (shown < finding.causes.size())
    text += fmt::format("      and {} more\n", finding.causes.size() - shown);
  for (const auto& line : {also, finding.remedy}) text += line.empty() ? "" : printable_line("    " + line);
  return text;
}

std::string title_line(const FileReport& file) {
  auto title = file.title() + ": " + file.kind;
  if (!file.machine.empty()) title += ", " + file.machine;
  if (!file.glibc.empty()) title += ", glibc " + file.glibc;
  if (!file.kernel.empty()) title += ", Linux " + file.kernel;
  return printable_line(title);
}

std::string whole_text(const FileReport& file) {
  auto text = title_line(file);
  for (const auto& finding : file.findings) text += finding_text(finding, "error", true);
  for (const auto& note : file.notes)
    text += finding_text(note, note.rule == "unproven" ? "unproven" : "note", true);
  return text;
}

bool is_of_cpu(const Finding& finding) { return finding.rule == "cpu" || finding.rule == "unproven"; }
bool is_of_version(const Finding& finding) { return finding.rule == "glibc" || finding.rule == "version"; }

// Findings that one change would cure, such as too new a -march or sysroot, or a missing library.
class Mistake {
 public:
  static std::string key_of(const Finding& finding) {
    const auto what = is_of_cpu(finding)       ? std::string()
                      : is_of_version(finding) ? target::split_version(finding.subject).first + finding.remedy
                                               : finding.message;
    return join({finding.rule, what, join(finding.systems, ",")}, "\n");
  }

  void add(const FileReport& file, const Finding& finding) {
    if (files_.empty() || files_.back() != &file) files_.push_back(&file);
    subjects_of_[&file].insert(finding.subject);
    const bool is_worse = is_of_version(finding) && is_earlier_version(shown_.subject, finding.subject);
    if (shown_in == nullptr || (is_worse && shown_in != &file)) {
      shown_in = &file;
      shown_ = finding;
      subjects_ = {finding.subject};
    } else if (shown_in == &file) {
      merge(finding, is_worse);
    }
  }

  std::string text(const char* label) const {
    auto finding = shown_;
    if (is_of_cpu(finding) && subjects_.size() > 1) {
      // The rest of the message is the same for each feature, but for what it takes.
      const auto rest = finding.message.substr(finding.message.find(','));
      finding.message = "uses " + join(subjects_, ", ") + rest.substr(0, rest.find(" (it takes"));
    }
    return finding_text(finding, label, false, others_text());
  }

  const FileReport* shown_in = nullptr;

 private:
  void merge(Finding finding, bool goes_first) {
    subjects_.push_back(finding.subject);
    if (goes_first) std::swap(finding, shown_);
    // These symbols are listed under a newer version than their own.
    for (auto& cause : finding.causes) {
      if (is_of_version(finding) && cause.symbol.find('@') == std::string::npos)
        cause.symbol += "@" + finding.subject;
    }
    std::set<std::tuple<std::string, std::string, std::uint64_t>> known;
    const auto name_of = [](const Cause& each) {
      return std::tuple(each.symbol, each.function, each.function.empty() ? each.address : 0);
    };
    for (const auto& cause : shown_.causes) known.insert(name_of(cause));
    for (const auto& cause : finding.causes) {
      if (known.insert(name_of(cause)).second) shown_.causes.push_back(cause);
    }
  }

  std::string title_with_needs(const FileReport* file) const {
    const auto& own = subjects_of_.at(file);
    if (own == subjects_of_.at(shown_in) || !(is_of_cpu(shown_) || is_of_version(shown_)))
      return file->title();
    return fmt::format("{} ({})", file->title(), join({own.begin(), own.end()}, ", "));
  }

  std::string others_text() const {
    constexpr std::size_t files_shown = 5;
    Strings titles;
    for (const auto* file : files_) {
      if (file != shown_in && titles.size() < files_shown) titles.push_back(title_with_needs(file));
    }
    const auto rest = files_.size() - 1 - titles.size();
    if (titles.empty()) return "";
    return "Also in " + join(titles, ", ") +
           (rest == 0 ? "." : fmt::format(" and {} more; see --verbose.", rest));
  }

  Finding shown_;
  Strings subjects_;
  std::vector<const FileReport*> files_;
  std::map<const FileReport*, std::set<std::string>> subjects_of_;
};

}  // namespace

std::string findings_text(const std::vector<FileReport>& files, bool verbose) {
  std::string text;
  if (verbose) {
    for (const auto& file : files) text += whole_text(file);
    return text;
  }
  const auto for_each_shown = [](const FileReport& file, const auto& visit) {
    for (const auto& finding : file.is_unproven() ? file.notes : file.findings) {
      if (!file.is_unproven() || finding.rule == "unproven") visit(finding, Mistake::key_of(finding));
    }
  };
  std::map<std::string, Mistake> mistakes;
  for (const auto& file : files)
    for_each_shown(file, [&](const Finding& each, const auto& key) { mistakes[key].add(file, each); });
  for (const auto& file : files) {
    std::string own;
    for_each_shown(file, [&](const Finding&, const auto& key) {
      const auto mistake = mistakes.find(key);
      if (mistake == mistakes.end() || mistake->second.shown_in != &file) return;
      own += mistake->second.text(file.is_unproven() ? "unproven" : "error");
      mistakes.erase(mistake);
    });
    if (!own.empty() || files.size() == 1) text += title_line(file) + own;
  }
  return text;
}

}  // namespace rootsmith::audit
