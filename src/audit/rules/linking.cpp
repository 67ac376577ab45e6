#include <cxxabi.h>
#include <elf.h>
#include <fmt/format.h>

#include <algorithm>

#include "audit/rules/rules.hpp"
#include "tree/path.hpp"

namespace rootsmith::audit {
namespace {

constexpr auto relink = "Build it against the target's sysroot.";

bool is_part_of_glibc(const std::string& library) {
  static const tree::Patterns names({"libc.so.6", "libm.so.6", "libmvec.so.1", "libdl.so.2", "librt.so.1",
                                     "libpthread.so.0", "libutil.so.1", "libresolv.so.2", "libanl.so.1",
                                     "ld-linux*.so.?", "ld64.so.?"});
  return names.match(library);
}

// An object's symbols have no versions yet. These are names that only a newer glibc's headers bring in.
std::string release_implied_by(std::string_view symbol) {
  if (const auto at = symbol.rfind('@'); at != std::string_view::npos)
    return glibc_release(symbol.substr(at + 1));
  if (symbol.starts_with("__isoc23_")) return "2.38";
  if (symbol == "__libc_single_threaded") return "2.32";
  return symbol == "fcntl64" ? "2.28" : symbol == "__fdelt_chk" ? "2.15" : "";
}

class LinkCheck {
 public:
  LinkCheck(const Binary& binary, const Location& location, const Standard& standard)
      : file_(binary.file),
        report_(*binary.report),
        location_(location),
        standard_(standard),
        policy_(standard.policy) {}

  void run() {
    if (file_.is_object()) return check_object();
    for (const auto name : file_.libraries) check_library(std::string(name));
    for (const auto& symbol : file_.dynamic_symbols) {
      if (const auto* version = file_.version_of(symbol))
        users_[version].push_back({.symbol = demangle(symbol.name)});
    }
    std::vector<const elf::Version*> needs;
    for (const auto& [index, version] : file_.versions) {
      if (!version.library.empty()) needs.push_back(&version);
    }
    std::ranges::sort(needs,
                      [](const auto* left, const auto* right) { return order_of(*left) < order_of(*right); });
    for (const auto* version : needs) check_version(*version);
    // Some linkers pack relocations without asking for the version that says so.
    if (file_.dynamic.contains(DT_RELR) && !file_.libraries.empty() &&
        compare_versions(report_.glibc, "2.36") < 0) {
      check_floor("GLIBC_ABI_DT_RELR", "2.36", {});
    }
    check_relocation_tables();
    if (policy_.sysroot) check_symbols();
  }

 private:
  // By family, then by number.
  static std::pair<std::string_view, std::vector<unsigned long>> order_of(const elf::Version& version) {
    const auto digits = std::min(version.name.find_first_of("0123456789"), version.name.size());
    std::vector<unsigned long> numbers;
    for (const auto& part : split(version.name.substr(digits), '.'))
      numbers.push_back(std::strtoul(part.c_str(), nullptr, 10));
    return {version.name.substr(0, digits), numbers};
  }

  std::uint64_t dynamic(std::int64_t tag) const {
    return file_.dynamic.contains(tag) ? file_.dynamic.at(tag) : 0;
  }

  // When it binds every symbol at once, an older loader takes the second table to follow the first.
  void check_relocation_tables() {
    const auto& floor = policy_.target.glibc;
    if (floor.empty() || compare_versions(floor, "2.23") >= 0) return;
    const auto size = dynamic(DT_RELSZ) + dynamic(DT_RELASZ);
    const auto end = dynamic(DT_REL) + dynamic(DT_RELA) + size;
    const auto second = dynamic(DT_JMPREL);
    if (size == 0 || dynamic(DT_PLTRELSZ) == 0 || second == end || second + dynamic(DT_PLTRELSZ) == end)
      return;
    // Any library may be opened with RTLD_NOW.
    const bool at_once = !file_.dynamic.contains(DT_DEBUG) || (dynamic(DT_FLAGS) & DF_BIND_NOW) != 0 ||
                         (dynamic(DT_FLAGS_1) & DF_1_NOW) != 0;
    (at_once ? report_.findings : report_.notes)
        .push_back({"relocations", "DT_JMPREL",
                    "has its two tables of relocations apart, which glibc before 2.23 cannot bind at once",
                    "Link it with GNU ld, or with the toolchain's Clang, which keeps them together."});
  }

  void check_object() {
    std::map<std::string, std::vector<Cause>> by_release;
    for (const auto& symbol : file_.symbols) {
      if (symbol.defined || symbol.binding != STB_GLOBAL) continue;
      const auto release = release_implied_by(symbol.name);
      if (!release.empty()) by_release[release].push_back({.symbol = std::string(symbol.name)});
    }
    for (const auto& [release, causes] : by_release) check_floor("GLIBC_" + release, release, causes);
  }

  void check_library(const std::string& name) {
    using Where = FoundLibrary::Where;
    report_.libraries.push_back(name);
    const auto found = standard_.libraries.find(name, location_, file_.run_path.value_or(""));
    direct_[name] = found.library;
    const auto* ship = "Link it statically, or ship it and link with -Wl,-rpath,'$ORIGIN/../lib'.";
    if (policy_.only_glibc && found.where != Where::by_run_path && !is_part_of_glibc(name)) {
      report_.findings.push_back(
          {"library", name, fmt::format("needs {}, which is no part of glibc", name), ship});
    } else if (found.library == nullptr && name.find('/') != std::string::npos && !name.starts_with('$')) {
      report_.findings.push_back({"library", name,
                                  fmt::format("needs {} by the path that it had when it was linked", name),
                                  "Link that library with -Wl,-soname, and this file again."});
    } else if (found.library == nullptr && policy_.sysroot && name != "libgcc_s.so.1") {
      // Every real system has libgcc_s, though some sysroots leave it out.
      report_.findings.push_back(
          {"library", name,
           fmt::format("needs {}, which is neither in the sysroot nor shipped with it", name),
           "Add its package to the sysroot if the target has it. Else link it statically, or ship it."});
    } else if (found.where == Where::among_inputs && !standard_.libraries.ships("libc.so.6")) {
      report_.notes.push_back(
          {"search-path", name,
           fmt::format("is judged by the {} that is shipped with it, though no run path leads there", name),
           "Install that library where the loader looks, or link with an $ORIGIN run path."});
    }
  }

  // False if the target's glibc is older.
  bool check_floor(const std::string& version, const std::string& release, const std::vector<Cause>& causes) {
    if (report_.glibc.empty() || compare_versions(release, report_.glibc) > 0) report_.glibc = release;
    const auto& floor = policy_.target.glibc;
    if (floor.empty() || compare_versions(release, floor) <= 0) return true;
    const bool packs = version == "GLIBC_ABI_DT_RELR";
    report_.findings.push_back(
        {"glibc", version, fmt::format("needs glibc {} ({}), and the target has {}", release, version, floor),
         packs ? "Link it without -z pack-relative-relocs." : relink, causes});
    return false;
  }

  void check_version(const elf::Version& version) {
    const std::string name(version.name), library(version.library);
    report_.versions[library].push_back(name);
    const auto& causes = users_[&version];
    const auto release = glibc_release(name);
    const auto* provider = direct_[library];
    if (version.weak) {
      report_.notes.push_back({"weak-version", name,
                               fmt::format("uses {} of {} only where it exists", name, library), "", causes});
    } else if (name == "GLIBC_PRIVATE" && !standard_.libraries.ships("libc.so.6")) {
      report_.findings.push_back(
          {"glibc-private", name,
           "uses GLIBC_PRIVATE, which holds only for the very build of glibc that it was linked with",
           "Use glibc's public functions instead.", causes});
    } else if (!release.empty() && !check_floor(name, release, causes)) {
      return;
    } else if (provider == nullptr) {
      if (release.empty())
        report_.notes.push_back({"version", name,
                                 fmt::format("needs {} of {}, which is not at hand to check", name, library),
                                 "", causes});
    } else if (!provider->versions.contains(name) && !provider->versions.empty()) {
      const bool is_runtime = library.starts_with("libstdc++") || library.starts_with("libgfortran");
      report_.findings.push_back(
          {"version", name, fmt::format("needs {}, which {} lacks", name, describe_library(*provider)),
           is_runtime ? fmt::format("Link it with -static-{}, or ship a newer {} with it.",
                                    library.substr(0, library.find('.')), library)
                      : relink,
           causes});
    } else {
      satisfied_.insert(&version);
    }
  }

  std::string describe_library(const Library& library) const {
    const auto& [input, path] = library.location;
    return standard_.libraries.is_sysroot(input) ? "the sysroot's /" + path : input->display(path);
  }

  // All that the loader would load. False if some are missing.
  bool load_all(std::vector<const Library*>& all) const {
    bool complete = true;
    const auto add = [&](const Library* library) {
      complete &= library != nullptr;
      if (library != nullptr && std::ranges::count(all, library) == 0) all.push_back(library);
    };
    for (const auto& each : direct_) add(each.second);
    for (std::size_t i = 0; i < all.size(); ++i) {
      const auto* user = all[i];
      for (const auto& name : user->needed)
        add(standard_.libraries.find(name, user->location, user->run_path).library);
    }
    return complete;
  }

  void check_symbols() {
    std::vector<const Library*> loaded;
    const bool complete = load_all(loaded);
    const auto is_exported = [&](const std::string& key) {
      return std::ranges::any_of(loaded,
                                 [&](const Library* library) { return library->symbols.contains(key); });
    };
    std::vector<Cause> missing, left_to_program;
    for (const auto& symbol : file_.dynamic_symbols) {
      if (symbol.defined || symbol.binding != STB_GLOBAL) continue;
      const std::string name(symbol.name);
      if (const auto* version = file_.version_of(symbol)) {
        if (!satisfied_.contains(version) || is_exported(name + "@" + std::string(version->name)) ||
            is_exported(name + "@"))
          continue;
        missing.push_back({.symbol = fmt::format("{}@{}", demangle(name), version->name)});
      } else if (complete && !is_exported(name)) {
        (file_.is_program() ? missing : left_to_program).push_back({.symbol = demangle(name)});
      }
    }
    if (!missing.empty()) {
      report_.findings.push_back(
          {"symbol", missing[0].symbol, "needs symbols that none of its libraries exports", relink, missing});
    }
    if (!left_to_program.empty()) {
      report_.notes.push_back({"symbol", left_to_program[0].symbol,
                               "leaves symbols for the program that loads it to define",
                               "Unless it is a plug-in, link it with -Wl,-z,defs.", left_to_program});
    }
  }

  const elf::File& file_;
  FileReport& report_;
  const Location& location_;
  const Standard& standard_;
  const Policy& policy_;
  std::map<std::string, const Library*> direct_;
  std::map<const elf::Version*, std::vector<Cause>> users_;
  std::set<const elf::Version*> satisfied_;
};

}  // namespace

std::string glibc_release(std::string_view version) {
  if (version == "GLIBC_ABI_DT_RELR") return "2.36";
  if (!version.starts_with("GLIBC_")) return {};
  const auto number = version.substr(6);
  return number.find_first_not_of("0123456789.") == std::string_view::npos ? std::string(number) : "";
}

std::string demangle(std::string_view name) {
  std::string plain(name);
  if (!name.starts_with("_Z")) return plain;
  const std::unique_ptr<char, void (*)(void*)> readable(
      abi::__cxa_demangle(plain.c_str(), nullptr, nullptr, nullptr), std::free);
  return readable ? readable.get() : plain;
}

void check_linking(const Binary& binary, const Location& location, const Standard& standard) {
  LinkCheck(binary, location, standard).run();
}

}  // namespace rootsmith::audit
