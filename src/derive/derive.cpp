#include "derive/derive.hpp"

#include <elf.h>
#include <fmt/format.h>

#include "base/error.hpp"
#include "base/json.hpp"
#include "derive/headers.hpp"
#include "derive/objects.hpp"
#include "derive/refusals.hpp"
#include "derive/stub.hpp"
#include "elf/format.hpp"
#include "elf/versions.hpp"
#include "tree/path.hpp"

namespace rootsmith::derive {
namespace {

using tree::Entry;
using tree::Kind;

// Patterns for these libraries in any folder, with each of these endings, such as ".so.*".
tree::Patterns files_of(const Strings& libraries, const Strings& endings) {
  Strings patterns;
  for (const auto& library : libraries) {
    for (const auto& ending : endings) patterns.push_back("**/" + library + ending);
  }
  return tree::Patterns(patterns);
}

const Strings linked_libraries{"ld",         "ld-linux*", "ld64",      "libc",         "libm",
                               "libmvec",    "libdl",     "librt",     "libutil",      "libanl",
                               "libpthread", "libcrypt",  "libresolv", "libthread_db", "libBrokenLocale"};

bool is_linked_library(const std::string& path) {
  static const auto files = files_of(linked_libraries, {".so.*", "-[0-9]*.so"});
  return files.match(path);
}

// Matches the parts of glibc that are only loaded at run time, and that no new program links against.
bool is_module(const std::string& path) {
  static const tree::Patterns modules({"**/gconv", "**/audit/sotruss-lib.so", "**/libnss_*", "**/libnsl.so.1",
                                       "**/libnsl-[0-9]*.so", "**/libSegFault.so", "**/libmemusage.so",
                                       "**/libpcprofile.so", "**/libc_malloc_debug.so*"});
  return modules.match(path);
}

void require_within_reach(const std::string& base, const target::Target& target) {
  if (!target::can_derive_glibc(base, target.glibc)) {
    throw Error(
        fmt::format("glibc {} cannot be derived from {}: between 2.32 and 2.34, stat, the start-up files "
                    "and libpthread changed in ways that cannot be undone",
                    target.glibc, base),
        "Take the sysroot from Debian 11, whose glibc is 2.31, or raise target.glibc to 2.34.");
  }
  const auto& machine = *target.architecture;
  if (compare_versions(target.glibc, machine.oldest_derived_glibc) < 0) {
    throw Error(fmt::format("glibc {} cannot be derived for {}, whose ABI changed in {}", target.glibc,
                            machine.name, machine.oldest_derived_glibc),
                fmt::format("Raise target.glibc to {}.", machine.oldest_derived_glibc));
  }
}

class Deriver {
 public:
  Deriver(tree::Tree sysroot, std::string floor, tree::Contents& contents)
      : base_(std::move(sysroot)), derived_(base_), floor_(std::move(floor)), contents_(contents) {}

  tree::Tree run(const std::string& base_version, bool refuses_newer_names) {
    replace_libraries();
    for (const auto& [path, entry] : base_.entries()) {
      if (entry.kind == Kind::file && path.ends_with("_nonshared.a"))
        put(path, without_newer_members(read(entry), path, gone_));
    }
    lower_headers(derived_, floor_, gone_, contents_);
    derived_ = derived_.filter([](const std::string& path, const Entry&) { return !is_module(path); });
    const Json report{
        {"version", 1}, {"base", base_version}, {"floor", floor_}, {"above_floor", above_floor()}};
    if (refuses_newer_names) add_refusals();
    keep_real_glibc();
    put(report_file, pretty(report));
    return derived_;
  }

 private:
  std::string read(const Entry& entry) const { return contents_.read_text(entry.content.digest); }
  void put(const std::string& path, const std::string& bytes) {
    derived_.put(path, Entry::file(contents_.add_text(bytes)));
  }

  void replace_libraries() {
    Interfaces real;
    std::map<std::string, std::string> sonames;
    for (const auto& item : base_.entries()) {
      if (item.second.kind != Kind::file || !is_linked_library(item.first)) continue;
      const auto bytes = read(item.second);
      if (format_of(bytes) != Format::elf) continue;
      auto interface =
          with_context(item.first, [&] { return interface_of(elf::read(bytes, elf::Detail::linking)); });
      sonames[item.first] = interface.soname;
      // A 32-bit glibc beside a 64-bit one would give its symbols to both.
      const auto [known, is_first] = real.emplace(interface.soname, interface);
      if (!is_first && known->second.bits != interface.bits)
        throw Error("the sysroot has a glibc for two architectures",
                    "List the folder of " + item.first + " under 'exclude'.");
    }
    if (!real.contains("libc.so.6"))
      throw Error("the sysroot has no libc.so.6 to derive from", "Add libc6 or glibc to its packages.");
    libc_ = real.at("libc.so.6");
    const auto lowered = at_floor(real, floor_);
    gone_ = exported_names(real);
    for (const auto& name : exported_names(lowered)) gone_.erase(name);
    for (const auto& [path, soname] : sonames) {
      if (lowered.contains(soname)) {
        put(path, write_stub(lowered.at(soname)));
      } else {
        derived_.erase(path);
      }
    }
    if (real.contains("libmvec.so.1") && !lowered.contains("libmvec.so.1")) unlink_libmvec();
  }

  // A glibc with libmvec has a linker script as libm.so, which names libmvec too.
  void unlink_libmvec() {
    for (const auto& [path, entry] : base_.entries()) {
      if (entry.kind != Kind::file || !path.ends_with("/libm.so")) continue;
      auto script = read(entry);
      if (const auto start = script.find("AS_NEEDED"); start != std::string::npos)
        put(path, script.erase(start, script.find(')', start) + 1 - start));
    }
  }

  // The archive of refusals comes last in the linker script that -lc finds.
  void add_refusals() {
    for (const auto& [path, entry] : base_.entries()) {
      if (entry.kind != Kind::file || !path.ends_with("/libc.so")) continue;
      const auto archive = "libc_after_" + floor_ + ".a";
      put(tree::join_path(tree::parent_of(path), archive), write_refusals(gone_, libc_, floor_));
      put(path, read(entry) + "\nINPUT ( " + archive + " )\n");
    }
  }

  Names needs_above_floor(const std::string& path, const std::string& bytes) const {
    const auto format = format_of(bytes);
    if (format == Format::archive || path.ends_with(".o")) return gone_references(bytes, path, gone_);
    Names needs;
    if (format != Format::elf) return needs;
    const auto file = elf::read(bytes, elf::Detail::linking);
    for (const auto& symbol : file.dynamic_symbols) {
      const auto* version = file.version_of(symbol);
      if (version == nullptr || version->library.empty()) continue;
      const auto release = glibc_release(version->name);
      if (version->name == "GLIBC_PRIVATE" || (!release.empty() && compare_versions(release, floor_) > 0))
        needs.insert(fmt::format("{}@{}", symbol.name, version->name));
    }
    return needs;
  }

  Json above_floor() const {
    // glibc's own archives serve only static programs, which hold all that they need.
    static const auto own_archives = files_of(linked_libraries, {".a", "-[0-9]*.a"});
    static const tree::Patterns libraries({"**/*.so", "**/*.so.*", "**/*.a", "**/*.o"});
    auto report = Json::object();
    for (const auto& item : derived_.entries()) {
      const auto& path = item.first;
      if (item.second.kind != Kind::file || !libraries.match(path) || own_archives.match(path)) continue;
      const auto needs = with_context(path, [&] { return needs_above_floor(path, read(item.second)); });
      if (!needs.empty()) report[path] = needs;
    }
    return report;
  }

  void keep_real_glibc() {
    const tree::Patterns library_folders({"lib", "lib64"});
    auto real = base_.filter([&](const std::string& path, const Entry& entry) {
      const bool joins_folders = entry.kind == Kind::link && library_folders.match(tree::name_of(path));
      return joins_folders || is_linked_library(path) || is_module(path);
    });
    // Without an empty ld.so.cache here, QEMU would show the host's to the loader.
    real.put("etc/ld.so.cache", Entry::file(contents_.add_text("")));
    derived_.overlay(real, base_folder);
  }

  const tree::Tree base_;
  tree::Tree derived_;
  std::string floor_;
  tree::Contents& contents_;
  Interface libc_;
  Names gone_;
};

}  // namespace

tree::Tree derive_sysroot(tree::Tree sysroot, const target::Target& target, tree::Contents& contents,
                          bool refuses_newer_names) {
  const auto base = glibc_version(sysroot, contents);
  if (!base || compare_versions(*base, target.glibc) <= 0) return sysroot;
  require_within_reach(*base, target);
  return Deriver(std::move(sysroot), target.glibc, contents).run(*base, refuses_newer_names);
}

}  // namespace rootsmith::derive
