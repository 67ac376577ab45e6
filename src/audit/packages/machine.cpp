// Whether a package's files are for the machine that it names.
#include <elf.h>
#include <fmt/format.h>

#include "audit/packages/packages.hpp"
#include "base/pattern.hpp"

namespace rootsmith::audit {
namespace {

// Only a file that is linked dynamically is sure to say which float ABI it has.
bool suits(const AuditedFile& file, const PackagePlatform& platform) {
  const auto* wanted = platform.architecture;
  return wanted != nullptr && file.architecture != nullptr && file.architecture->same_machine(*wanted) &&
         (file.architecture->abi() == wanted->abi() || file.reports[0].libraries.empty());
}

bool is_in_use(const std::string& path) {
  static const Pattern in_use(package_knowledge()["in_use"].text);
  return in_use.match(path);
}

// A .deb or an .rpm may hold another machine's files as data, or to serve its 32-bit programs.
bool is_meant_to_run(const AuditedFile& file, const PackagePlatform& platform, bool has_own_binaries) {
  const auto& path = file.location.path;
  if (is_in_use(path) || (platform.architecture != nullptr && !has_own_binaries)) return true;
  if (has_own_binaries && file.architecture->bits != platform.architecture->bits) return false;
  const auto& report = file.reports[0];
  return !report.libraries.empty() || (report.kind != "object" && !path.starts_with("usr/share/"));
}

Finding wrong_machine(const AuditedFile& file, const Package& package, const PackagePlatform& platform) {
  const auto& own = *file.architecture;
  if (package.kind == Package::Kind::wheel) {
    return {
        "machine", file.reports[0].machine,
        fmt::format("is for Linux on {}, and its wheel has the tag {}", own.name, platform.name),
        fmt::format("{} the wheel a tag for that machine, such as linux_{}.",
                    platform.has_no_elf ? "Leave it out, or give" : "Build it for the tag's machine, or give",
                    own.triple.substr(0, own.triple.find('-')))};
  }
  return {"machine", file.reports[0].machine,
          fmt::format("is for {}, and its package's architecture is {}", own.name, platform.name),
          fmt::format("{} the package the architecture {}.",
                      platform.has_no_elf ? "Leave it out, or give" : "Build it for that machine, or give",
                      package.kind == Package::Kind::deb ? own.debian : own.rpm)};
}

}  // namespace

bool is_kept_for_others(const elf::File& file, const Location& location) {
  const auto& package = location.input->package;
  if (!package || package->kind == Package::Kind::wheel) return false;
  static const Pattern for_others(package_knowledge()["for_others"].text);
  const auto* own = architecture_of(file);
  // Such as programs for BPF or a GPU, and Guile's bytecode.
  const bool is_data =
      own == nullptr && file.type != ET_EXEC && file.libraries.empty() && !is_in_use(location.path);
  if (!is_data && !for_others.match(location.path)) return false;
  return std::ranges::any_of(platforms_of(*package), [&](const PackagePlatform& platform) {
    const auto* named = platform.architecture;
    return platform.has_no_elf || (named != nullptr && (own == nullptr || !own->same_machine(*named)));
  });
}

void check_package_machine(std::span<AuditedFile* const> files, const Package& package) {
  const auto platforms = platforms_of(package);
  for (const auto& platform : platforms) {
    const bool has_own = std::ranges::any_of(files, [&](const auto* file) { return suits(*file, platform); });
    for (auto* file : files) {
      if (file->architecture == nullptr || suits(*file, platform)) continue;
      if (platform.architecture == nullptr && !platform.has_no_elf) {
        file->reports[0].notes.push_back(
            {"package", platform.name, fmt::format("is packaged for {}, which is not known", platform.name)});
        continue;
      }
      // A wheel with tags for several machines may hold files for each.
      const bool is_for_other_tag =
          has_own && std::ranges::any_of(platforms, [&](const auto& other) { return suits(*file, other); });
      if (package.kind == Package::Kind::wheel ? !is_for_other_tag
                                               : is_meant_to_run(*file, platform, has_own))
        file->faults.push_back({file->reports[0].member, wrong_machine(*file, package, platform)});
    }
  }
}

}  // namespace rootsmith::audit
