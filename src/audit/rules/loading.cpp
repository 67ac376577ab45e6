#include <elf.h>
#include <fmt/format.h>

#include "audit/defects.hpp"
#include "audit/rules/rules.hpp"
#include "elf/records.hpp"
#include "tree/path.hpp"

namespace rootsmith::audit {
namespace {

void check_float_abi(const elf::File& file, Judgement& report, const Standard& standard) {
  const bool is_soft = is_soft_float(standard.architecture());
  if (!(is_soft ? elf::is_hard_float(file) : elf::is_soft_float(file))) return;
  const auto [own, other] = is_soft ? std::pair("soft", "hard") : std::pair("hard", "soft");
  report.findings.push_back({"float-abi", other,
                             fmt::format("uses the {}-float ABI, and the target is {}-float", other, own),
                             fmt::format("Build it with -mfloat-abi={}, with a gnu{} toolchain.", own,
                                         is_soft ? "eabi" : "eabihf")});
}

void check_pages(const elf::File& file, Judgement& report, const Standard& standard) {
  const auto page_size = standard.platform.page_size;
  for (const auto& segment : file.segments) {
    if (segment.type != PT_LOAD) continue;
    const auto shift = segment.address - segment.offset;
    // A segment that fits no page size is reported as a defect of the file instead.
    if (segment.alignment % page_size == 0 && (shift % page_size == 0 || shift % smallest_page != 0))
      continue;
    return report.findings.push_back(
        {"page-size", std::to_string(segment.alignment),
         fmt::format("is aligned for pages of {} bytes, and {}'s kernels use up to {}", segment.alignment,
                     standard.who(), page_size),
         fmt::format("Link it with -Wl,-z,max-page-size={}.", page_size)});
  }
}

bool is_on_target(const std::string& folder, const Location& location, const Standard& standard) {
  if (!folder.starts_with('/')) return false;
  const auto path = fs::path(folder).lexically_normal().relative_path().string();
  static const tree::Patterns system(
      {"lib", "lib64", "usr/lib", "usr/lib64", "usr/libexec", "usr/local/lib", "usr/local/lib64"});
  return system.match(path) || location.input->tree().follow(path) != nullptr ||
         (standard.root != nullptr && standard.root->tree().follow(path) != nullptr);
}

void check_run_path(const elf::File& file, Judgement& report, const Location& location,
                    const Standard& standard) {
  const auto run_path = std::string(file.run_path.value_or(""));
  if (run_path.empty()) return;
  // The loader takes an empty entry for the current folder.
  for (const auto& folder : split(replace_all(":" + run_path + ":", "::", ":.:"), ':')) {
    const auto plain = replace_all(replace_all(folder, "${LIB}", "lib"), "$LIB", "lib");
    if (after_origin(folder) || is_on_target(plain, location, standard)) continue;
    const auto* problem = folder.starts_with('/') ? "a folder of the machine that built it"
                                                  : "which depends on the current folder";
    report.findings.push_back({"run-path", folder, fmt::format("has the run path '{}', {}", folder, problem),
                               "Link it with no -rpath, or with one that starts with $ORIGIN."});
  }
}

void check_loader(const elf::File& file, Judgement& report, const Location& location,
                  const Standard& standard) {
  if (!file.is_program() || file.loader.empty()) return;
  const std::string asked(file.loader);
  const auto& usual = standard.architecture().loader;
  const auto* input = location.input;
  const bool is_installed = input->place == Input::Place::root || input->place == Input::Place::image;
  if (asked.starts_with('/') && is_installed && input->tree().follow(asked) != nullptr) return;
  // A sysroot may leave its loader out, but a whole system has all that it has.
  const bool is_whole = standard.root != nullptr && !standard.name.empty();
  if (is_whole ? asked.starts_with('/') && standard.root->locate("." + asked) : asked == usual) return;
  report.findings.push_back(
      {"loader", asked,
       asked == usual ? fmt::format("asks for the loader {}, which {} lacks", asked, standard.who())
                      : fmt::format("asks for the loader {}, and {}'s is {}", asked, standard.who(), usual),
       fmt::format("Link it statically, or against the target's libc with -Wl,--dynamic-linker={}.", usual)});
}

void check_kernel(const elf::File& file, Judgement& report, const Standard& standard) {
  const auto [needed, go] = kernel_need(file);
  const auto& kernel = standard.platform.kernel;
  // "3.2" stands for 3.2.0.
  if (needed.empty() || kernel.empty() || compare_versions(needed, kernel + ".0.0") <= 0) return;
  report.findings.push_back(
      {"kernel", needed, fmt::format("needs Linux {}, and {} has {}", needed, standard.who(), kernel),
       go.empty() ? "Link it against the target's sysroot: the note comes from glibc's start-up files."
                  : fmt::format("Go {} needs that kernel. Build it with a Go that supports Linux {}, or ask "
                                "for a newer Linux.",
                                go, kernel)});
}

// When it binds every symbol at once, an older loader takes the second table to follow the first.
void check_relocation_tables(const elf::File& file, Judgement& report, const std::string& glibc) {
  if (glibc.empty() || compare_versions(glibc, "2.23") >= 0) return;
  const auto dynamic = [&](std::int64_t tag) { return file.dynamic_value(tag); };
  const auto size = dynamic(DT_RELSZ) + dynamic(DT_RELASZ);
  const auto end = dynamic(DT_REL) + dynamic(DT_RELA) + size;
  const auto second = dynamic(DT_JMPREL);
  if (size == 0 || dynamic(DT_PLTRELSZ) == 0 || second == end || second + dynamic(DT_PLTRELSZ) == end) return;
  // Any library may be opened with RTLD_NOW.
  const bool at_once = !file.dynamic.contains(DT_DEBUG) || (dynamic(DT_FLAGS) & DF_BIND_NOW) != 0 ||
                       (dynamic(DT_FLAGS_1) & DF_1_NOW) != 0;
  (at_once ? report.findings : report.notes)
      .push_back({"relocations", "DT_JMPREL",
                  "has its two tables of relocations apart, which glibc before 2.23 cannot bind at once",
                  "Link it with GNU ld, or with a toolchain of rootsmith's, which keeps them together."});
}

}  // namespace

Judgement check_loading(const elf::File& file, const Location& location, const Standard& standard) {
  Judgement report;
  check_loader(file, report, location, standard);
  check_float_abi(file, report, standard);
  check_pages(file, report, standard);
  check_run_path(file, report, location, standard);
  check_kernel(file, report, standard);
  check_relocation_tables(file, report, standard.platform.target.glibc);
  for (const auto& [release, causes] : implied_releases(file)) {
    if (const auto finding = newer_glibc("GLIBC_" + release, standard))
      report.findings.emplace_back(*finding).causes = causes;
  }
  return report;
}

}  // namespace rootsmith::audit
