#include "derive/interface.hpp"

#include <elf.h>

#include <algorithm>

#include "elf/versions.hpp"

namespace rootsmith::derive {
namespace {

std::string release_of(const Export& symbol) { return glibc_release(symbol.version); }

bool exists_at(const std::string& version, const std::string& floor) {
  const auto release = glibc_release(version);
  return !release.empty() && compare_versions(release, floor) <= 0;
}

// Versions that take other arguments than today's headers declare.
bool has_another_signature(const Export& symbol) {
  const auto before = [&](const char* release) { return compare_versions(release_of(symbol), release) < 0; };
  const auto& name = symbol.name;
  if (name.starts_with("totalorder")) return before("2.31");
  if (name.starts_with("timer_")) return !symbol.is_default && before("2.3.3");
  return name.find("etaffinity") != std::string::npos && before("2.3.4");
}

// No program calls these symbols, and they carry versions older than the releases that added them.
bool is_backdated(const Export& symbol) {
  return symbol.name.ends_with("_version_placeholder") || symbol.name == "profil_counter";
}

// 2.17 moved the clocks from librt to libc, and 2.31 moved their older versions after them.
void return_clocks_to_librt(Interfaces& libraries) {
  const auto libc = libraries.find("libc.so.6");
  const auto librt = libraries.find("librt.so.1");
  if (libc == libraries.end() || librt == libraries.end()) return;
  const Names clocks{"clock_getcpuclockid", "clock_getres", "clock_gettime", "clock_nanosleep",
                     "clock_settime"};
  // From 2.34 on, librt is empty, and no floor below that is derived from such a glibc.
  if (libc->second.versions.contains("GLIBC_2.34")) return;
  std::erase_if(libc->second.exports, [&](const Export& symbol) {
    const bool moves = clocks.contains(symbol.name) && exists_at(symbol.version, "2.16");
    if (moves) librt->second.exports.push_back(symbol);
    return moves;
  });
}

// Picks each name's default version. If the floor has today's default, that stays, since s390x went back to
// its older setjmp. Otherwise the newest remaining version wins.
void choose_defaults(std::vector<Export>& exports) {
  std::ranges::sort(exports, [](const Export& left, const Export& right) {
    if (left.name != right.name) return left.name < right.name;
    if (left.is_default != right.is_default) return left.is_default;
    return compare_versions(release_of(left), release_of(right)) > 0;
  });
  for (std::size_t i = 0; i < exports.size(); ++i)
    exports[i].is_default = i == 0 || exports[i - 1].name != exports[i].name;
}

}  // namespace

Interface interface_of(const elf::File& library) {
  Interface result{.soname = std::string(library.soname),
                   .machine = library.machine,
                   .bits = library.bits,
                   .big_endian = library.big_endian,
                   .flags = library.flags,
                   .needed = {library.libraries.begin(), library.libraries.end()}};
  for (const auto& [index, version] : library.versions) {
    if (version.library.empty()) result.versions.emplace(version.name);
  }
  for (const auto& symbol : library.dynamic_symbols) {
    const auto* version = library.version_of(symbol);
    if (!symbol.defined || symbol.binding == STB_LOCAL || version == nullptr || version->name == symbol.name)
      continue;
    result.exports.push_back({std::string(symbol.name), std::string(version->name), !symbol.superseded,
                              symbol.type == STT_FUNC || symbol.type == STT_GNU_IFUNC, symbol.binding,
                              symbol.other, symbol.address, symbol.size});
  }
  return result;
}

Interfaces at_floor(Interfaces libraries, const std::string& floor) {
  return_clocks_to_librt(libraries);
  for (auto& item : libraries) {
    auto& library = item.second;
    std::erase_if(library.versions, [&](const std::string& version) { return !exists_at(version, floor); });
    std::erase_if(library.exports, [&](const Export& symbol) {
      return !library.versions.contains(symbol.version) || has_another_signature(symbol) ||
             is_backdated(symbol);
    });
    choose_defaults(library.exports);
  }
  std::erase_if(libraries, [](const auto& item) { return item.second.versions.empty(); });
  return libraries;
}

Names exported_names(const Interfaces& libraries) {
  Names names;
  for (const auto& [soname, library] : libraries) {
    for (const auto& symbol : library.exports) names.insert(symbol.name);
  }
  return names;
}

}  // namespace rootsmith::derive
