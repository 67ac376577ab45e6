// What a file asks of the loader itself, which not every loader can do.
#include <fmt/format.h>

#include <algorithm>

#include "audit/rules/linked.hpp"
#include "target/libc_history.hpp"
#include "tree/path.hpp"

namespace rootsmith::audit {
namespace {

void check_packing_for_glibc(const Linked& file, Judgement& result) {
  const auto& linkage = file.linkage();
  if (std::ranges::count(linkage.needs, packed_relocations, &Linkage::Need::version) > 0 ||
      std::ranges::count(result.findings, "glibc", &Finding::rule) > 0)
    return;
  // Some linkers pack relocations without asking for the version that says so.
  if (auto finding = newer_glibc(packed_relocations, file.standard))
    return result.findings.push_back(std::move(*finding));
  if (linkage.needs.empty() || std::ranges::count(linkage.libraries, "libc.so.6") == 0) return;
  result.findings.push_back(
      {"relocations", "DT_RELR",
       fmt::format("has packed relocations and does not ask for {}, so glibc refuses it", packed_relocations),
       "Link it with -z pack-relative-relocs, in the place of --pack-dyn-relocs."});
}

void check_packing(const Linked& file, Judgement& result) {
  const auto& standard = file.standard;
  if (!file.linkage().packs_relocations) return;
  if (standard.libc().is_usual) return check_packing_for_glibc(file, result);
  const auto& first = target::LibcHistory::of(standard.libc()).packed_relocations;
  const auto& version = standard.libc_version;
  if (first.empty() || (!version.empty() && compare_versions(version, first) >= 0)) return;
  const auto message = fmt::format("has packed relocations, which need {} {}", standard.libc().name, first);
  if (version.empty()) return result.notes.push_back({"version", "DT_RELR", message});
  result.findings.push_back({"relocations", "DT_RELR",
                             fmt::format("{}, and {} has {}", message, standard.who(), version),
                             "Link it without -z pack-relative-relocs."});
}

void check_ifuncs(const Linked& file, Judgement& result) {
  const auto& linkage = file.linkage();
  const auto& libc = file.standard.libc();
  // Where another file uses an exported one, that file lacks a symbol. dlsym does not find it either.
  const bool offers = file.index == 0 && file.is_opened() && !linkage.exported_ifuncs.empty();
  if (!libc.loader("lacks-ifunc") || !(linkage.calls_ifuncs || offers)) return;
  Finding finding{"ifunc", "", fmt::format("has an ifunc, which {}'s loader does not resolve", libc.name),
                  "Build it without the attributes ifunc and target_clones, and choose through a pointer."};
  for (const auto& name : linkage.exported_ifuncs) finding.causes.push_back({.symbol = demangle(name)});
  result.findings.push_back(std::move(finding));
}

// Nothing can link with a plug-in by name, so only dlopen loads it.
bool is_plug_in(const Loaded& library) {
  return library.location.input->place == Input::Place::site_packages ||
         (library.linkage->soname.empty() && !tree::name_of(library.location.path).starts_with("lib"));
}

void check_static_tls(const Linked& file, Judgement& result) {
  if (!file.is_opened() || file.self().source != Loaded::Source::shipped) return;
  const auto& linkage = file.linkage();
  auto size = linkage.has_static_tls ? linkage.tls_size : 0;
  for (const auto& import : linkage.imports) {
    for (const auto& each : import.is_static_tls ? std::span(file.process) : std::span<const Loaded>()) {
      if (each.source == Loaded::Source::shipped && !each.from_program && !file.loader.is_libc(each.name) &&
          each.linkage->exports(import, ""))
        size = std::max(size, each.linkage->tls_size);
    }
  }
  // glibc keeps about 1,700 bytes spare, for all such libraries together.
  constexpr std::uint64_t spare = 2048;
  const auto& libc = file.standard.libc();
  if (size <= (libc.loader("lacks-static-tls") ? 0 : spare)) return;
  (is_plug_in(file.process[0]) ? result.findings : result.notes)
      .push_back(
          {"static-tls", "",
           fmt::format("has {} bytes of initial-exec TLS, for which {}'s dlopen has no room", size,
                       libc.name),
           "Build it with -ftls-model=global-dynamic and no attribute tls_model. If a program links it, "
           "audit the two together."});
}

void check_stack(const Linked& file, Judgement& result) {
  const auto& linkage = file.linkage();
  if (linkage.is_program || !linkage.wants_executable_stack || !file.standard.libc().is_usual) return;
  const bool is_refused =
      file.is_opened() && compare_versions(file.standard.platform.target.glibc, "2.41") >= 0;
  (is_refused ? result.findings : result.notes)
      .push_back({"exec-stack", "",
                  "asks for an executable stack, so glibc 2.41 and later refuse to dlopen it",
                  "Link it with -Wl,-z,noexecstack."});
}

}  // namespace

void check_demands(const Linked& file, Judgement& result) {
  check_packing(file, result);
  check_ifuncs(file, result);
  check_static_tls(file, result);
  check_stack(file, result);
}

}  // namespace rootsmith::audit
