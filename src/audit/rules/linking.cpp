// Loads each file as the system would, and judges it within its process.
#include <fmt/format.h>

#include <algorithm>

#include "audit/hwcaps.hpp"
#include "audit/rules/linked.hpp"
#include "base/parallel.hpp"
#include "base/shell_patterns.hpp"
#include "target/libc_history.hpp"

namespace rootsmith::audit {
namespace {

std::string defect_for_loader(const Linked& file) {
  const auto& linkage = file.linkage();
  const auto& standard = file.standard;
  // A stub is no fault in a toolchain, or as a stand-in for the system's library.
  if (linkage.is_stub) {
    const bool is_run = !file.is_opened() && file.self().source == Loaded::Source::shipped;
    return is_run ? "it is a stub, made only for linking" : "";
  }
  // The kernel, which maps a program, minds less than a loader does.
  if (!linkage.defect.empty() || (file.index == 0 && !file.is_opened())) return linkage.defect;
  const auto is_before = [&](const std::string& release) {
    return !standard.libc_version.empty() && compare_versions(standard.libc_version, release) < 0;
  };
  if (standard.libc().is_usual) {
    return linkage.is_misaligned && is_before("2.35")
               ? "a segment is not aligned as it says, which needs glibc 2.35"
               : linkage.glibc_defect;
  }
  if (!linkage.has_empty_segment) return {};
  const auto& first = target::LibcHistory::of(standard.libc()).empty_segments;
  return is_before(first)
             ? fmt::format("it has an empty segment, which needs {} {}", standard.libc().name, first)
             : "";
}

// What keeps the loader from even looking at the file's needs.
std::optional<Finding> refusal_of(const Linked& file) {
  const auto& linkage = file.linkage();
  const auto& own = file.standard.libc();
  if (const auto defect = defect_for_loader(file); !defect.empty()) {
    return Finding{"unreadable", "", "cannot be loaded: " + defect,
                   file.linkage().is_stub
                       ? "Ship the real library, or none."
                       : "Link it again. If a tool edits it afterwards, use another release of that tool."};
  }
  const auto [library, other] = file.loader.other_libc_of(linkage);
  if (library.empty()) return std::nullopt;
  return Finding{"libc", library,
                 fmt::format("was linked with {}, and {} has {}", other, file.standard.who(), own.name),
                 fmt::format("Build it for {}, or link it statically.", own.name)};
}

Judgement judge_linked(const Linked& file) {
  if (auto finding = refusal_of(file)) return {{std::move(*finding)}};
  Judgement result;
  check_libraries(file, result);
  check_symbols(file, check_versions(file, result), result);
  check_demands(file, result);
  return result;
}

// A file does not load if one of its libraries does not.
void check_dependencies(Linked file, Judgement& judgement) {
  for (file.index = 1; file.index < file.process.size(); ++file.index) {
    const auto& library = file.self();
    // A sysroot may leave out what its libraries need.
    const bool is_of_system = library.source == Loaded::Source::system_file && !file.standard.name.empty();
    if (library.source != Loaded::Source::shipped && !is_of_system) continue;
    auto [findings, notes] = judge_linked(file);
    const auto said_of_user = [&](const Finding& finding) {
      return fmt::format("loads {}, which {}", library.location.input->display(library.location.path),
                         finding.message);
    };
    for (const auto& note : notes) {
      if (is_of_system && note.rule == "library")
        judgement.notes.push_back({note.rule, note.subject, said_of_user(note)});
    }
    std::erase_if(findings, [](const Finding& finding) { return finding.rule == "exec-stack"; });
    if (findings.empty()) continue;
    judgement.findings.push_back(
        {"dependency", library.name, said_of_user(findings[0]),
         is_of_system
             ? "Install what that library needs on the system. If a shipped library takes the place of "
               "one of the system's, ship a newer one, or none."
             : findings[0].remedy,
         findings[0].causes});
  }
}

// The levels for which the files have copies of libraries, where a system may load those.
std::set<const cpu::Level*> hwcaps_levels(std::span<AuditedFile* const> files, const Standard& standard) {
  std::set<const cpu::Level*> levels;
  // A target stands for newer systems too.
  if (!standard.libc().is_usual ||
      (!standard.name.empty() && compare_versions(standard.libc_version, first_with_hwcaps) < 0))
    return levels;
  for (const auto* file : files) levels.insert(hwcaps_level(standard.family, file->location.path));
  levels.erase(nullptr);
  return levels;
}

// A newer CPU loads other copies, which must serve as well.
void check_with_copies(const Linked& file, const cpu::Level& level, Judgement& judgement) {
  auto with_copies = judge_linked(file);
  check_dependencies(file, with_copies);
  for (auto& finding : with_copies.findings) {
    finding.message += fmt::format(", where it loads the copies for {}", level.name);
    finding.remedy =
        "Build the libraries in glibc-hwcaps as those for the oldest CPU are built. " + finding.remedy;
    judgement.findings.push_back(std::move(finding));
  }
}

}  // namespace

void check_linking(std::span<AuditedFile* const> files, std::span<const Input* const> inputs,
                   const Loader& loader, const Standard& standard, const Strings& allowed_files,
                   unsigned threads) {
  std::vector<const Linkage*> of_each_program;
  for (const auto* file : files) {
    if (file->linkage->is_program) of_each_program.push_back(file->linkage);
  }
  const Shipped shipped(inputs, std::move(of_each_program), loader);
  std::vector<Process> programs(files.size());
  parallel_for(files.size(), threads, [&](std::size_t i) {
    if (files[i]->linkage->is_program) programs[i] = loader.load(files[i]->location);
  });
  // A library that a program loads is judged in that program.
  std::map<const Linkage*, std::pair<const Process*, std::size_t>> users;
  std::map<std::string, Loaded> of_programs;
  for (const auto& process : programs) {
    for (std::size_t i = 1; i < process.size(); ++i) {
      if (process[i].source != Loaded::Source::shipped || process[i].linkage->is_program) continue;
      users.try_emplace(process[i].linkage, &process, i);
      of_programs.try_emplace(process[i].name, process[i]);
    }
  }
  const auto levels = hwcaps_levels(files, standard);
  parallel_for(files.size(), threads, [&](std::size_t i) {
    auto& file = *files[i];
    const auto* own_level = hwcaps_level(standard.family, file.location.path);
    const auto user = users.find(file.linkage);
    if (user == users.end() && programs[i].empty())
      programs[i] = loader.load(file.location, of_programs, own_level);
    const auto [process, index] =
        user != users.end() ? user->second : std::pair<const Process*, std::size_t>(&programs[i], 0);
    const Linked linked{*process, index, loader, standard, shipped};
    auto judgement = judge_linked(linked);
    if (index == 0) check_dependencies(linked, judgement);
    for (const auto* level : levels) {
      if (index != 0 || own_level != nullptr || !judgement.findings.empty()) break;
      const auto newer = file.linkage->is_program ? loader.load(file.location, {}, level)
                                                  : loader.load(file.location, of_programs, level);
      check_with_copies({newer, 0, loader, standard, shipped}, *level, judgement);
    }
    // The named systems say what the target's sysroot cannot.
    if (standard.name.empty() && file.panel->standards.size() > 1) judgement.notes.clear();
    std::move(judgement).add_to(file.reports[0], standard);
    check_runtimes(*process, index,
                   matches_path(allowed_files, file.location.input->display(file.location.path)))
        .add_to(file.reports[0], standard);
  });
}

}  // namespace rootsmith::audit
