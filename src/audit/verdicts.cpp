#include "audit/verdicts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace rootsmith::audit {
namespace {

bool holds_on(const Finding& finding, const std::string& system) {
  return finding.systems.empty() || std::ranges::count(finding.systems, system) > 0;
}

Verdict verdict_of(const target::System& system, const std::string& architecture,
                   const std::vector<FileReport>& files) {
  Verdict verdict{system.name, architecture, system.libc_text(), system.is_policy};
  for (const auto& file : files) {
    if (file.judged_as != architecture) continue;
    const auto is_unproven_here = [&](const Finding& note) {
      return note.rule == "unproven" && holds_on(note, system.name);
    };
    if (std::ranges::any_of(file.notes, is_unproven_here)) verdict.unproven_files.push_back(file.title());
    for (const auto& finding : file.findings) {
      if (!holds_on(finding, system.name)) continue;
      auto same = std::ranges::find_if(verdict.obstacles, [&](const Obstacle& each) {
        return each.rule == finding.rule && each.subject == finding.subject;
      });
      auto& obstacle =
          same != verdict.obstacles.end()
              ? *same
              : verdict.obstacles.emplace_back(Obstacle{finding.rule, finding.subject, finding.message});
      if (obstacle.files.empty() || obstacle.files.back() != file.title())
        obstacle.files.push_back(file.title());
    }
  }
  return verdict;
}

void keep_what_all_share(FileReport& file, const std::vector<Verdict>& verdicts) {
  std::vector<const Verdict*> own;
  for (const auto& verdict : verdicts) {
    if (verdict.architecture == file.judged_as) own.push_back(&verdict);
  }
  const auto is_shared = [&](const Finding& finding) {
    return std::ranges::all_of(own, [&](const Verdict* each) { return holds_on(finding, each->system); });
  };
  std::erase_if(file.findings, [&](const Finding& finding) { return !is_shared(finding); });
  std::erase_if(file.notes, [&](const Finding& note) {
    return !is_shared(note) && std::ranges::none_of(own, [&](const Verdict* each) {
      return each->obstacles.empty() && holds_on(note, each->system);
    });
  });
}

std::string some_of(const std::set<std::string>& names) {
  constexpr std::size_t shown = 3;
  const Strings first(names.begin(),
                      std::next(names.begin(), static_cast<long>(std::min(shown, names.size()))));
  return join(first, ", ") + (names.size() > shown ? fmt::format(" and {} more", names.size() - shown) : "");
}

void add_unchecked(Report& report) {
  std::map<std::string, std::set<std::string>> files, subjects;
  std::uint64_t undecoded = 0;
  for (const auto& file : report.files) {
    undecoded += file.undecoded_bytes;
    for (const auto& note : file.notes) {
      files[note.rule].insert(file.title());
      subjects[note.rule].insert(note.subject);
    }
  }
  const auto add = [&](const std::string& rule, const std::string& what) {
    if (files.contains(rule))
      report.unchecked.push_back({rule, what, {files[rule].begin(), files[rule].end()}});
  };
  const auto count = [&](const std::string& rule) {
    return count_of_files(files.contains(rule) ? files[rule].size() : 0);
  };
  add("library", "whether the system has " + some_of(subjects["library"]));
  add("version", "whether the system has " + some_of(subjects["version"]));
  add("symbol-unchecked", "symbols with no version in " + count("symbol-unchecked"));
  add("symbol", "symbols left for a program to define in " + count("symbol"));
  add("runtime", "whether C++ passes to " + some_of(subjects["runtime"]) + ", which has another C++ runtime");
  add("unproven", "unproven instructions in " + count("unproven"));
  add("static-tls", "whether dlopen opens " + count("static-tls") + " with initial-exec TLS");
  add("cpu-allowed", "allowed instructions in " + count("cpu-allowed"));
  add("package", "the platform " + some_of(subjects["package"]));
  add("bound", "whether the system meets " + some_of(subjects["bound"]));
  add("hardening", "the hardening (" + some_of(subjects["hardening"]) + ") of " + count("hardening"));
  add("undecoded", human_size(undecoded) + " that could not be decoded");
  add("unchecked", count("unchecked") + " with no code for the machine");
  if (!report.unopened.empty())
    report.unchecked.push_back(
        {"archive", "the archives within " + count_of_files(report.unopened.size()), report.unopened});
}

void add_limits(Report& report, const Policy& policy, const std::vector<const Panel*>& panels) {
  const auto add = [&](const std::string& rule, const std::string& what, const std::string& note) {
    if (std::ranges::count(report.notes, note) > 0) return;
    report.unchecked.push_back({rule, what});
    report.notes.push_back(note);
  };
  if (is_apple(policy.target)) {
    add("mach-o", policy.hardening ? "libraries, symbols and hardening" : "libraries and symbols",
        "Of Mach-O files, only the machine, the platform and the instructions are checked.");
  }
  for (const auto* panel : panels) {
    for (const auto& standard : panel->standards) {
      const auto& name = panel->architecture->port_name();
      if (standard.family == nullptr)
        add("cpu", "instructions for " + name, fmt::format("There is no instruction check for {}.", name));
      if (standard.root == nullptr && standard.platform.target.glibc.empty() &&
          standard.has_symbol_versions())
        add("glibc", "the version of glibc", "No glibc version was given, so any passes.");
    }
  }
}

}  // namespace

void add_verdicts(Report& report, const Policy& policy, const std::vector<const Panel*>& panels) {
  const auto& target = policy.target;
  Strings judges;
  if (!policy.surveys)
    judges = {target.triple, target.cpu, target.fpu, target.glibc.empty() ? "" : "glibc " + target.glibc};
  for (const auto* panel : panels) {
    if (panel->is_own_system) judges.emplace_back("their own system");
    for (const auto& [system, root] : policy.systems) {
      const auto& name = panel->architecture->port_name();
      if (panel->is_own_system || (policy.surveys && system.platform_for(*panel->architecture) == nullptr))
        continue;
      report.systems.push_back(verdict_of(system, name, report.files));
    }
  }
  for (const auto& customer : policy.systems) judges.push_back(policy.surveys ? "" : customer.system.name);
  std::erase(judges, "");
  judges.erase(std::unique(judges.begin(), judges.end()), judges.end());
  report.judged_for = judges.empty() ? "any system" : join(judges, ", ");
  report.is_survey = policy.surveys && !report.systems.empty();
  for (auto& file : report.files) {
    if (report.is_survey) keep_what_all_share(file, report.systems);
  }
  add_limits(report, policy, panels);
  add_unchecked(report);
}

}  // namespace rootsmith::audit
