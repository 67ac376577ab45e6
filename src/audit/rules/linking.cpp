#include <fmt/format.h>

#include <algorithm>

#include "audit/rules/rules.hpp"
#include "base/parallel.hpp"
#include "base/shell_patterns.hpp"
#include "tree/path.hpp"

namespace rootsmith::audit {
namespace {

constexpr auto relink = "Build it against the target's sysroot.";

// By name, a file among the inputs, whether or not a loader would find it.
using ShippedNames = std::map<std::string, Location>;

// Judges one file of a process.
class LinkCheck {
 public:
  LinkCheck(const Process& process, std::size_t index, const Loader& loader, const Standard& standard,
            const ShippedNames& shipped)
      : process_(process),
        self_(process[index]),
        linkage_(*self_.linkage),
        loader_(loader),
        standard_(standard),
        shipped_(shipped) {}

  Judgement run() {
    if (is_for_other_libc()) return std::move(result_);
    for (std::size_t i = 0; i < linkage_.libraries.size(); ++i)
      check_library(linkage_.libraries[i], process_[self_.libraries[i]]);
    is_met_.resize(linkage_.needs.size());
    for (std::size_t i = 0; i < is_met_.size() && standard_.has_symbol_versions(); ++i)
      is_met_[i] = check_version(i);
    // Some linkers pack relocations without asking for the version that says so.
    if (linkage_.packs_relocations && std::ranges::count(result_.findings, "glibc", &Finding::rule) == 0) {
      if (auto finding = newer_glibc(packed_relocations, standard_)) result_.findings.push_back(*finding);
    }
    check_symbols();
    check_stack();
    return std::move(result_);
  }

 private:
  using Source = Loaded::Source;

  bool is_for_other_libc() {
    const auto& own = standard_.libc();
    for (const auto& other : target::Table::shipped().libcs()) {
      const auto found = std::ranges::find_if(linkage_.libraries, [&](const std::string& name) {
        return matches_any(other.sonames, name) && !matches_any(own.sonames, name);
      });
      if (found == linkage_.libraries.end()) continue;
      result_.findings.push_back(
          {"libc", *found,
           fmt::format("was linked with {}, and {} has {}", other.name, standard_.who(), own.name),
           fmt::format("Build it for {}, or link it statically.", own.name)});
      return true;
    }
    return false;
  }

  // Where the name is shipped and the loader does not get there. Else empty.
  std::string out_of_reach(const std::string& name, const Loaded& found) const {
    const auto shipped = shipped_.find(name);
    if (shipped == shipped_.end() || found.source == Source::shipped) return "";
    return shipped->second.input->display(shipped->second.path);
  }

  void check_library(const std::string& name, const Loaded& found) {
    const auto add = [&](const std::string& message, const std::string& remedy) {
      result_.findings.push_back({"library", name, fmt::format("needs {}{}", name, message), remedy});
    };
    if (found.from_program) {
      result_.notes.push_back(
          {"search-path", name, fmt::format("finds {} only in a program that has loaded it already", name)});
    } else if (found.source == Source::unusable) {
      add(fmt::format(", and {} is no shared library", found.location.input->display(found.location.path)),
          "Ship the library itself, whole, under that name.");
    } else if (found.source != Source::missing && found.source != Source::unknown) {
      return;
    } else if (name.find('/') != std::string::npos && !name.starts_with('$')) {
      add(" by the path that it had when it was linked",
          "Link that library with -Wl,-soname, and this file again.");
    } else if (is_own_runtime(name) && found.source == Source::missing) {
      const bool looks_beside = std::ranges::count(split(linkage_.run_path, ':'), "$ORIGIN") > 0;
      add(", the toolchain's shared runtime, which is not shipped where it is found",
          fmt::format("Copy TRIPLE/runtime/{} from the toolchain into the folder of {}{}. Ship it with its "
                      "licence, from the toolchain's share/licences/{}.",
                      name, tree::name_of(self_.location.path),
                      looks_beside ? "" : ", and link that with -Wl,-rpath,'$ORIGIN'",
                      name.substr(0, name.find('-'))));
    } else if (const auto shipped = out_of_reach(name, found); !shipped.empty()) {
      add(fmt::format(", and no run path leads to {}", shipped),
          "Link it with -Wl,-rpath,'$ORIGIN/../lib'. If a script sets LD_LIBRARY_PATH, name the folder with "
          "--library-path or release.library_path.");
    } else if (found.source == Source::missing) {
      add(fmt::format(", which is neither on {} nor shipped with it", standard_.who()),
          "Link it statically, or ship it and link with -Wl,-rpath,'$ORIGIN/../lib'. If customers install "
          "it, say "
          "so with --installed or target.installed.");
    } else {
      result_.notes.push_back(
          {"library", name, fmt::format("needs {}, which is taken to be installed", name)});
    }
  }

  const Loaded* provider_of(const Linkage::Need& need) const {
    const auto named = std::ranges::find(linkage_.libraries, need.library);
    if (named != linkage_.libraries.end())
      return &process_[self_.libraries[named - linkage_.libraries.begin()]];
    const auto indirect = std::ranges::find(process_, need.library, &Loaded::name);
    return indirect != process_.end() ? &*indirect : nullptr;
  }

  std::string describe_library(const Loaded& library) const {
    if (library.linkage != nullptr) return library.location.input->display(library.location.path);
    const auto& glibc = standard_.platform.target.glibc;
    return fmt::format("the {} of {}", library.name,
                       standard_.name.empty() ? "systems with glibc " + glibc : standard_.name);
  }

  Finding lacking_version(const Linkage::Need& need, const Loaded& provider) const {
    const auto stem = need.library.substr(0, need.library.find('.'));
    const auto shipped = out_of_reach(need.library, provider);
    return {"version", need.version,
            fmt::format("needs {}, which {} lacks", need.version, describe_library(provider)),
            !shipped.empty() ? "Link it with an $ORIGIN run path that leads to " + shipped + "."
            : stem == "libstdc++" || stem == "libgfortran"
                ? fmt::format("Link it with -static-{}, or ship a newer {} with it.", stem, need.library)
                : relink};
  }

  // Whether its symbols can be looked for.
  bool check_version(std::size_t index) {
    const auto& need = linkage_.needs[index];
    const auto add = [&](std::vector<Finding>& list, Finding finding) {
      for (const auto& import : linkage_.imports) {
        if (import.need == static_cast<int>(index))
          finding.causes.push_back({.symbol = demangle(import.name)});
      }
      list.push_back(std::move(finding));
      return false;
    };
    const auto* provider = provider_of(need);
    const auto source = provider != nullptr ? provider->source : Source::unknown;
    if (need.weak) {
      return add(result_.notes,
                 {"weak-version", need.version,
                  fmt::format("uses {} of {} only where it exists", need.version, need.library)});
    }
    if (need.version == "GLIBC_PRIVATE" && source != Source::shipped) {
      return add(result_.findings,
                 {"glibc-private", need.version,
                  "uses GLIBC_PRIVATE, which holds only for the very build of glibc that it was linked with",
                  "Use glibc's public functions instead."});
    }
    if (auto finding = newer_glibc(need.version, standard_))
      return add(result_.findings, std::move(*finding));
    if (source == Source::missing || source == Source::unusable) return false;
    if (provider != nullptr && provider->linkage != nullptr) {
      const auto& versions = provider->linkage->versions;
      // A library with no versions draws only a warning.
      return versions.empty() || versions.contains(need.version) ||
             add(result_.findings, lacking_version(need, *provider));
    }
    if (!glibc_release(need.version).empty()) return false;
    if (source == Source::unknown || (provider->versions->empty() && !loader_.is_libc(need.library))) {
      return add(result_.notes,
                 {"version", need.version,
                  fmt::format("needs {} of {}, which is not at hand to check", need.version, need.library)});
    }
    return !target::has_version(*provider->versions, need.version) &&
           add(result_.findings, lacking_version(need, *provider));
  }

  bool is_bound(const Linkage::Import& import) const {
    static const std::string no_version;
    const auto* need =
        import.need >= 0 && standard_.has_symbol_versions() ? &linkage_.needs[import.need] : nullptr;
    const auto* provider = need != nullptr ? provider_of(*need) : nullptr;
    if (provider != nullptr && provider->linkage->has_version_table &&
        provider->linkage->exports(import, need->version))
      return true;
    for (const auto& each : process_) {
      if (each.linkage == nullptr || (import.copied && &each == &self_)) continue;

      if (each.linkage->exports(import, need != nullptr ? need->version : no_version))
        return &each != provider || each.linkage->has_version_table || !loader_.insists_on_version_tables();
      // Before 2.30 it looks no further than that library, and refuses even a weak reference.
      // A derived glibc lacks the copies that libpthread and the like then had of libc's functions.
      const auto& glibc = standard_.platform.target.glibc;
      const bool is_beside_libc = loader_.is_libc(each.name) && each.name != "libc.so.6";
      if (&each == provider && !is_beside_libc && !glibc.empty() && compare_versions(glibc, "2.30") < 0)
        return false;
    }
    return import.weak;
  }

  // Whether a symbol with no version could be in a library whose symbols are not at hand. A linker gives a
  // version to all that it finds in glibc and in GCC's runtimes.
  bool may_be_hidden() const {
    return std::ranges::any_of(process_, [&](const Loaded& each) {
      if (each.linkage != nullptr) return false;
      const bool has_versions =
          standard_.has_symbol_versions() &&
          (loader_.is_libc(each.name) || each.name == "libstdc++.so.6" || each.name == "libgcc_s.so.1");
      const bool was_linked = linkage_.is_program ||
                              each.name == tree::name_of(standard_.architecture().loader) ||
                              std::ranges::count(linkage_.libraries, each.name) > 0;
      return !has_versions || !was_linked;
    });
  }

  void check_symbols() {
    const bool is_whole = std::ranges::none_of(process_, [](const Loaded& each) {
      return each.source == Source::missing || each.source == Source::unusable;
    });
    const bool may_hide = may_be_hidden();
    std::vector<Cause> missing, left_to_program, unchecked;
    for (const auto& import : linkage_.imports) {
      const bool has_version = import.need >= 0 && standard_.has_symbol_versions();
      if ((has_version ? !is_met_[import.need] : import.weak || !is_whole) || is_bound(import)) continue;
      auto& list = has_version || matches_any(standard_.platform.lacked_symbols, import.name) ? missing
                   : may_hide                                                                 ? unchecked
                   : process_[0].linkage->is_program                                          ? missing
                                                     : left_to_program;
      list.push_back(
          {.symbol = demangle(import.name) + (has_version ? "@" + linkage_.needs[import.need].version : "")});
    }
    if (!missing.empty()) {
      result_.findings.push_back(
          {"symbol", missing[0].symbol, "needs symbols that none of its libraries exports", relink, missing});
    }
    if (!left_to_program.empty()) {
      result_.notes.push_back({"symbol", left_to_program[0].symbol,
                               "leaves symbols for the program that loads it to define",
                               "Unless it is a plug-in, link it with -Wl,-z,defs.", left_to_program});
    }
    if (!unchecked.empty()) {
      result_.notes.push_back({"symbol-unchecked", unchecked[0].symbol,
                               "needs symbols with no version, of libraries that are not at hand", "",
                               unchecked});
    }
  }

  void check_stack() {
    if (linkage_.is_program || !linkage_.wants_executable_stack || !standard_.libc().is_usual) return;
    const bool is_refused =
        !process_[0].linkage->is_program && compare_versions(standard_.platform.target.glibc, "2.41") >= 0;
    (is_refused ? result_.findings : result_.notes)
        .push_back({"exec-stack", "",
                    "asks for an executable stack, so glibc 2.41 and later refuse to dlopen it",
                    "Link it with -Wl,-z,noexecstack."});
  }

  const Process& process_;
  const Loaded& self_;
  const Linkage& linkage_;
  const Loader& loader_;
  const Standard& standard_;
  const ShippedNames& shipped_;
  std::vector<bool> is_met_;
  Judgement result_;
};

// A file does not load if a library that is shipped with it does not.
void check_dependencies(const Process& process, const Loader& loader, const Standard& standard,
                        const ShippedNames& shipped, Judgement& judgement) {
  for (std::size_t i = 1; i < process.size(); ++i) {
    if (process[i].source != Loaded::Source::shipped) continue;
    auto findings = LinkCheck(process, i, loader, standard, shipped).run().findings;
    std::erase_if(findings, [](const Finding& finding) { return finding.rule == "exec-stack"; });
    if (findings.empty()) continue;
    const auto& [input, path] = process[i].location;
    judgement.findings.push_back(
        {"dependency", process[i].name,
         fmt::format("loads {}, which {}", input->display(path), findings[0].message), findings[0].remedy,
         findings[0].causes});
  }
}

ShippedNames names_shipped(std::span<const Input* const> inputs) {
  ShippedNames names;
  for (const auto* input : inputs) {
    for (const auto& [path, entry] : input->tree().entries()) {
      if (path.find(".so") != std::string::npos) names.emplace(tree::name_of(path), Location{input, path});
    }
  }
  return names;
}

}  // namespace

void check_linking(std::span<AuditedFile* const> files, std::span<const Input* const> inputs,
                   const Loader& loader, const Standard& standard, const Strings& allowed_files,
                   unsigned threads) {
  const auto shipped = names_shipped(inputs);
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
  parallel_for(files.size(), threads, [&](std::size_t i) {
    auto& file = *files[i];
    const auto user = users.find(file.linkage);
    if (user == users.end() && programs[i].empty()) programs[i] = loader.load(file.location, of_programs);
    const auto [process, index] =
        user != users.end() ? user->second : std::pair<const Process*, std::size_t>(&programs[i], 0);
    auto judgement = LinkCheck(*process, index, loader, standard, shipped).run();
    if (index == 0) check_dependencies(*process, loader, standard, shipped, judgement);
    // The named systems say what the target's sysroot cannot.
    if (standard.name.empty() && file.panel->standards.size() > 1) judgement.notes.clear();
    std::move(judgement).add_to(file.reports[0], standard);
    check_runtimes(*process, index,
                   matches_path(allowed_files, file.location.input->display(file.location.path)))
        .add_to(file.reports[0], standard);
  });
}

}  // namespace rootsmith::audit
