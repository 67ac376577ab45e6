// Each symbol that a file uses must be defined somewhere in its process. Where a library is not at hand, a
// symbol's version stands for it. For a symbol with no version, the history of the libc says what it can.
#include <fmt/format.h>

#include <algorithm>

#include "audit/rules/linked.hpp"
#include "base/shell_patterns.hpp"
#include "target/libc_history.hpp"
#include "tree/path.hpp"

namespace rootsmith::audit {
namespace {

class SymbolCheck {
 public:
  explicit SymbolCheck(const Linked& file)
      : file_(file), process_(file.process), linkage_(file.linkage()), standard_(file.standard) {}

  void run(const std::vector<bool>& is_met, Judgement& result) const {
    const bool is_whole = !has_loaded(Source::missing) && !has_loaded(Source::unusable);
    std::map<Fate, std::vector<Cause>> causes;
    for (const auto& import : linkage_.imports) {
      const auto* need =
          import.need >= 0 && standard_.has_symbol_versions() ? &linkage_.needs[import.need] : nullptr;
      auto fate = Fate::bound;
      if (is_refused(import)) {
        fate = Fate::refused;
      } else if (import.is_used && (need != nullptr ? is_met[import.need] : !import.weak && is_whole) &&
                 !is_bound(import, need)) {
        fate = need != nullptr ? Fate::missing : fate_of_unbound(import);
      }
      if (fate != Fate::bound)
        causes[fate].push_back(
            {.symbol = demangle(import.name) + (need != nullptr ? "@" + need->version : "")});
    }
    for (const auto& [fate, list] : causes) {
      auto finding = finding_for(fate);
      finding.subject = list[0].symbol;
      finding.causes = list;
      (fate < Fate::left_to_program ? result.findings : result.notes).push_back(std::move(finding));
    }
  }

 private:
  using Source = Loaded::Source;
  // The values before left_to_program fail the audit.
  enum class Fate { missing, lacked_by_libc, refused, left_to_program, unchecked, bound };

  Finding finding_for(Fate fate) const {
    switch (fate) {
      case Fate::missing:
        return {"symbol", "", "needs symbols that none of its libraries exports", relink};
      case Fate::lacked_by_libc:
        return {"symbol", "",
                fmt::format("needs symbols that the {} of {} lacks", standard_.libc().name, standard_.who()),
                std::string("Build it, and each object and archive in it, against the target's sysroot.") +
                    (file_.is_opened() ? " If its program defines them, audit the two together." : "")};
      case Fate::refused:
        return {"symbol", "", fmt::format("needs symbols that {} refuses", standard_.who()),
                "Do without them. Those of a library can be linked statically."};
      case Fate::left_to_program:
        return {"symbol", "", "leaves symbols for the program that loads it to define",
                "Unless it is a plug-in, link it with -Wl,-z,defs."};
      default:
        return {"symbol-unchecked", "", "needs symbols with no version, of libraries that are not at hand"};
    }
  }

  bool has_loaded(Source source) const { return std::ranges::count(process_, source, &Loaded::source) > 0; }

  bool is_refused(const Linkage::Import& import) const {
    return !import.weak && std::ranges::any_of(standard_.platform.refused_symbols, [&](const auto& refused) {
      const auto& library = refused.first;
      const auto is_of_system = [&](std::size_t each) {
        return process_[each].name == library && process_[each].source != Source::shipped;
      };
      return std::ranges::count(refused.second, import.name) > 0 &&
             (library == "any" || std::ranges::any_of(file_.self().libraries, is_of_system));
    });
  }

  bool defines(const Loaded& library, const Linkage::Import& import, const Linkage::Need* need) const {
    static const std::string no_version;
    if (!standard_.has_symbol_versions())
      return library.linkage->exports_plainly(import, !standard_.libc().loader("lacks-ifunc"));
    return library.linkage->exports(import, need != nullptr ? need->version : no_version);
  }

  bool is_bound(const Linkage::Import& import, const Linkage::Need* need) const {
    const auto* provider = need != nullptr ? file_.provider_of(*need) : nullptr;
    if (provider != nullptr && provider->linkage->has_version_table && defines(*provider, import, need))
      return true;
    for (const auto& each : process_) {
      if (each.linkage == nullptr || (import.copied && &each == &file_.self())) continue;
      if (defines(each, import, need))
        return &each != provider || each.linkage->has_version_table ||
               !file_.loader.insists_on_version_tables();
      if (&each != provider) continue;
      // Before 2.30 it looks no further than that library, and refuses even a weak reference.
      // A derived glibc lacks the copies that libpthread and the like then had of libc's functions.
      const auto& glibc = standard_.platform.target.glibc;
      const bool is_beside_libc = file_.loader.is_libc(each.name) && each.name != "libc.so.6";
      if (!is_beside_libc && !glibc.empty() && compare_versions(glibc, "2.30") < 0) return false;
    }
    return import.weak;
  }

  // Whether the libc in use has no such function, though a later one does, or another libc.
  bool is_lacked_by_libc(const Linkage::Import& import, const target::LibcHistory& history) const {
    const auto& version = standard_.libc_version;
    const bool is_reserved = import.name.starts_with("__");
    const auto* first = history.first_with(import.name);
    const auto is_of_other = [&](const target::Libc& other) {
      return target::LibcHistory::of(other).first_with(import.name) != nullptr;
    };
    const bool is_lacked =
        matches_any(standard_.platform.lacked_symbols, import.name) ||
        (first != nullptr ? !version.empty() && compare_versions(*first, version) > 0
                          : is_reserved && knows_all_of(history) &&
                                std::ranges::any_of(target::Table::shipped().libcs(), is_of_other));
    if (!is_lacked || (file_.is_opened() && file_.shipped.is_exported_by_program(import))) return false;
    // A linker gives a version to all that it finds in glibc, so a library such as libbsd may be meant.
    return is_reserved || !standard_.has_symbol_versions() || !has_loaded(Source::unknown);
  }

  bool knows_all_of(const target::LibcHistory& history) const {
    return !standard_.libc_version.empty() && compare_versions(standard_.libc_version, history.newest) <= 0;
  }

  // Whether a symbol with no version could be in a library whose symbols are not at hand. A linker gives a
  // version to all that it finds in glibc and in GCC's runtimes.
  bool may_be_in(const Loaded& library, const target::LibcHistory& history) const {
    if (library.linkage != nullptr) return false;
    const bool is_libc = file_.loader.is_libc(library.name);
    if (!standard_.has_symbol_versions()) return !is_libc || !knows_all_of(history);
    const bool has_versions = is_libc || library.name == "libstdc++.so.6" || library.name == "libgcc_s.so.1";
    const bool was_linked = linkage_.is_program ||
                            library.name == tree::name_of(standard_.architecture().loader) ||
                            std::ranges::count(linkage_.libraries, library.name) > 0;
    return !has_versions || !was_linked;
  }

  Fate fate_of_unbound(const Linkage::Import& import) const {
    const auto& history = target::LibcHistory::of(standard_.libc());
    if (history.bound_by_loader.contains(import.name)) return Fate::bound;
    if (is_lacked_by_libc(import, history)) return Fate::lacked_by_libc;
    const auto* first = history.first_with(import.name);
    // Where the libc is one library, a plug-in's program brings all of it.
    const bool has_listed_libc =
        (file_.is_opened() && standard_.root == nullptr && !standard_.has_symbol_versions()) ||
        std::ranges::any_of(process_, [&](const Loaded& each) {
          return each.linkage == nullptr && file_.loader.is_libc(each.name);
        });
    if (first != nullptr && has_listed_libc) {
      const auto& version = standard_.libc_version;
      const bool is_there = compare_versions(*first, version.empty() ? "0" : version) <= 0;
      // glibc is several libraries, and the history does not say which has the name.
      if (is_there && !standard_.has_symbol_versions()) return Fate::bound;
      if (is_there || version.empty()) return Fate::unchecked;
    }
    if (std::ranges::any_of(process_, [&](const Loaded& each) { return may_be_in(each, history); }))
      return Fate::unchecked;
    return file_.is_opened() ? Fate::left_to_program : Fate::missing;
  }

  const Linked& file_;
  const Process& process_;
  const Linkage& linkage_;
  const Standard& standard_;
};

}  // namespace

void check_symbols(const Linked& file, const std::vector<bool>& is_met, Judgement& result) {
  SymbolCheck(file).run(is_met, result);
}

}  // namespace rootsmith::audit
