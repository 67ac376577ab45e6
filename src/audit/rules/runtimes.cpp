// Each C++ runtime has its own current exception, streams, locale and error categories. So two files that
// pass C++ between them must use the same one.
#include <fmt/format.h>

#include "audit/rules/rules.hpp"

namespace rootsmith::audit {
namespace {

using Family = Linkage::CxxRuntime::Family;

const char* name_of(Family family) { return family == Family::libstdcxx ? "libstdc++" : "libc++"; }

std::vector<Cause> cxx_calls(const Linkage& user, const Linkage& library) {
  std::vector<Cause> calls;
  for (const auto& import : user.imports) {
    const auto version = import.need >= 0 ? user.needs[import.need].version : "";
    if (import.name.starts_with("_Z") && library.exports(import, version))
      calls.push_back({.symbol = demangle(import.name)});
  }
  return calls;
}

}  // namespace

Judgement check_runtimes(const Process& process, std::size_t index, bool is_allowed) {
  Judgement result;
  const auto& user = *process[index].linkage;
  const auto& mine = user.cxx_runtime;
  for (const auto each : process[index].libraries) {
    const auto& loaded = process[each];
    if (loaded.linkage == nullptr || is_own_runtime(loaded.name)) continue;
    const auto& theirs = loaded.linkage->cxx_runtime;
    if (mine.family == Family::none || theirs.family == Family::none) continue;
    const bool is_mixed = mine.family != theirs.family;
    if (!is_mixed && !mine.is_private && !theirs.is_private) continue;

    Finding finding{"runtime", loaded.name, "", "", cxx_calls(user, *loaded.linkage)};
    if (is_mixed) {
      finding.message =
          fmt::format("uses {}, and {} uses {}, so exceptions and streams cannot pass between them",
                      name_of(mine.family), loaded.name, name_of(theirs.family));
      finding.remedy = "Build both against libstdc++.";
    } else {
      finding.message =
          fmt::format("does not share its {1} with {0}, as {2} keeps a static copy to itself", loaded.name,
                      name_of(mine.family), mine.is_private ? "this file" : "that");
      finding.remedy = mine.is_private && user.is_program
                           ? "Link the program without --exclude-libs=ALL, and without a version script that "
                             "makes all else local."
                           : "Link the library without -static-libstdc++.";
    }
    // A library that is private on purpose, or other toolchains' files, are not ours to fail.
    const bool is_fault =
        (mine.is_ours || theirs.is_ours) && (is_mixed || (mine.is_private && user.is_program));
    if (is_fault && !finding.causes.empty() && !is_allowed) {
      finding.remedy +=
          " If none of that passes between them, allow the file with --allow-file or allow_files.";
      result.findings.push_back(std::move(finding));
    } else if (is_fault || !finding.causes.empty()) {
      result.notes.push_back(std::move(finding));
    }
  }
  return result;
}

}  // namespace rootsmith::audit
