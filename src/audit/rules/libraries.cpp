// Each library that a file needs must be found, and have the versions that are needed of it.
#include <fmt/format.h>

#include <algorithm>

#include "audit/hwcaps.hpp"
#include "audit/rules/linked.hpp"
#include "tree/path.hpp"

namespace rootsmith::audit {
namespace {

class LibraryCheck {
 public:
  LibraryCheck(const Linked& file, Judgement& result)
      : file_(file),
        self_(file.self()),
        linkage_(file.linkage()),
        standard_(file.standard),
        result_(result) {}

  void check_library(const std::string& name, const Loaded& found) {
    const auto add = [&](const std::string& message, const std::string& remedy) {
      result_.findings.push_back({"library", name, fmt::format("needs {}{}", name, message), remedy});
    };
    if (const auto* level = level_beyond_cpu(name, found)) {
      add(fmt::format(", of which it has only a copy for {}", level->name),
          "Ship a copy for the oldest CPU in the folder that holds glibc-hwcaps, and lead the run path "
          "there.");
    } else if (found.from_program) {
      result_.notes.push_back(
          {"search-path", name, fmt::format("finds {} only in a program that has loaded it already", name)});
    } else if (found.source == Source::unusable) {
      add(fmt::format(", and {} is {}", found.location.input->display(found.location.path),
                      found.is_foreign ? "for another machine" : "no shared library"),
          "Ship the library itself, whole, under that name.");
    } else if (found.source != Source::missing && found.source != Source::unknown) {
      return;
    } else if (name.find('/') != std::string::npos && !name.starts_with('$')) {
      add(" by the path that it had when it was linked",
          "Link that library with -Wl,-soname, and this file again.");
    } else if (file_.process[0].is_privileged && found.source == Source::missing &&
               (found.is_passed_over || !file_.shipped.libraries_named(name, self_).empty())) {
      add(", and for a setuid or setgid program, or one with capabilities, the loader ignores $ORIGIN and "
          "LD_LIBRARY_PATH",
          "Link it statically, or give -Wl,-rpath the absolute folder that the library is installed in.");
    } else if (const auto word = ignored_word(); !word.empty() && found.source == Source::missing) {
      add(fmt::format(", and {}'s loader ignores all of a run path that has {}", standard_.libc().name, word),
          "Link with a run path that has no $ but that of $ORIGIN.");
    } else if (name.starts_with('$') && standard_.libc().loader("knows-only-origin")) {
      add(fmt::format(", and {}'s loader expands $ORIGIN only in a run path", standard_.libc().name),
          "Give that library a plain soname, and link this file with an $ORIGIN run path.");
    } else if (is_own_runtime(name) && found.source == Source::missing) {
      const bool looks_beside = std::ranges::count(split(linkage_.run_path, ':'), "$ORIGIN") > 0;
      add(", the toolchain's shared runtime, which is not shipped where it is found",
          fmt::format("Copy TRIPLE/runtime/{} from the toolchain into the folder of {}{}. Ship it with its "
                      "licence, from the toolchain's share/licences/{}.",
                      name, tree::name_of(self_.location.path),
                      looks_beside ? "" : ", and link that with -Wl,-rpath,'$ORIGIN'",
                      name.substr(0, name.find('-'))));
    } else if (const auto shipped = file_.shipped.libraries_named(name, self_); !shipped.empty()) {
      add(", and no run path leads to " + shown(shipped[0]),
          way_to(shipped[0]) +
              " If a script sets LD_LIBRARY_PATH, name the folder with --library-path or "
              "release.library_path.");
    } else if (found.source == Source::missing && file_.loader.is_libc(name)) {
      add(fmt::format(", a part of {} that {} lacks", standard_.libc().name, standard_.who()), relink);
    } else if (found.source == Source::missing) {
      add(fmt::format(", which is neither on {} nor shipped with it", standard_.who()),
          "Link it statically, or ship it and link with -Wl,-rpath,'$ORIGIN/../lib'. If customers install "
          "it, say so with --installed or target.installed.");
    } else {
      result_.notes.push_back(
          {"library", name, fmt::format("needs {}, which is taken to be installed", name)});
    }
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
    const auto* provider = file_.provider_of(need);
    const auto source = provider != nullptr ? provider->source : Source::unknown;
    if (need.library.starts_with('$')) {
      return add(result_.findings,
                 {"version", need.version,
                  fmt::format("needs {} of {}, and the loader does not expand that name there", need.version,
                              need.library),
                  "Give that library a plain soname, and link this file with an $ORIGIN run path."});
    }
    if (provider == nullptr && is_never_loaded(need.library)) {
      return add(result_.findings,
                 {"version", need.version,
                  fmt::format("needs {} of {}, and does not load that library", need.version, need.library),
                  fmt::format("Link it again, or run patchelf --add-needed {} on it.", need.library)});
    }
    if (need.weak) {
      return add(result_.notes,
                 {"weak-version", need.version,
                  fmt::format("uses {} of {} only where it exists", need.version, need.library)});
    }
    if (need.version == "GLIBC_PRIVATE" && source != Source::shipped && self_.source == Source::shipped) {
      return add(result_.findings,
                 {"glibc-private", need.version,
                  "uses GLIBC_PRIVATE, which holds only for the very build of glibc that it was linked with",
                  "Use glibc's public functions instead."});
    }
    // A distribution may add a version to an older glibc.
    if (source == Source::system_file && !standard_.name.empty() &&
        provider->linkage->versions.contains(need.version))
      return true;
    if (source == Source::listed && std::ranges::count(*provider->versions, need.version) > 0) return false;
    if (auto finding = newer_glibc(need.version, standard_))
      return add(result_.findings, std::move(*finding));
    if (source == Source::missing || source == Source::unusable) return false;
    if (provider != nullptr && provider->linkage != nullptr) {
      const auto& versions = provider->linkage->versions;
      // A library with no versions draws only a warning.
      return versions.empty() || versions.contains(need.version) ||
             add(result_.findings, lacking_version(need, *provider));
    }
    const bool is_loaded = provider != nullptr || is_always_loaded(need.library);
    if (is_loaded && !glibc_release(need.version).empty()) return false;
    if (source == Source::unknown || (provider->versions->empty() && !file_.loader.is_libc(need.library))) {
      return add(result_.notes,
                 {"version", need.version,
                  fmt::format("needs {} of {}, which is not at hand to check", need.version, need.library)});
    }
    return !target::has_version(*provider->versions, need.version) &&
           add(result_.findings, lacking_version(need, *provider));
  }

 private:
  using Source = Loaded::Source;

  static std::string shown(const Loaded& library) {
    return library.location.input->display(found_path(library));
  }

  // The glibc-hwcaps level of the library that was found, or of the only copy, if this CPU cannot use that.
  const cpu::Level* level_beyond_cpu(const std::string& name, const Loaded& found) const {
    const auto level_of = [&](const Loaded& each) {
      return hwcaps_level(standard_.family, each.location.path);
    };
    if (found.source == Source::missing || found.source == Source::unknown) {
      const auto copies = file_.shipped.libraries_named(name, self_);
      return !copies.empty() && std::ranges::all_of(copies, level_of) ? level_of(copies[0]) : nullptr;
    }
    const auto* level = level_of(found);
    const auto features = standard_.features | file_.process[0].hwcaps;
    return level != nullptr && (level->features & ~features) != 0 ? level : nullptr;
  }

  // What makes the loader drop a run path that would serve this file. Else empty.
  std::string ignored_word() const {
    if (!standard_.libc().loader("knows-only-origin")) return {};
    for (const auto* each = &self_;; each = &file_.process[each->parent]) {
      auto word = word_beside_origin(each->linkage->run_path);
      if (!word.empty() || each == file_.process.data()) return word;
    }
  }

  std::string way_to(const Loaded& library) const {
    const auto* own = self_.location.input;
    const auto* other = library.location.input;
    if (own != other && (own->place != other->place || own->place == Input::Place::anywhere))
      return "Ship the two in one folder, and link it with -Wl,-rpath,'$ORIGIN'.";
    const auto folder = [](const Loaded& each) {
      return fs::path("/" + each.origin + "/.").lexically_normal();
    };
    const auto way = (folder(library).lexically_relative(folder(self_)) / "").parent_path().string();
    return fmt::format("Link it with -Wl,-rpath,'$ORIGIN{}'.", way == "." ? "" : "/" + way);
  }

  bool is_always_loaded(const std::string& library) const {
    return library == "libc.so.6" || library == tree::name_of(standard_.architecture().loader);
  }

  // A library that is not at hand may need it, and so may the program of a plug-in.
  bool is_never_loaded(const std::string& library) const {
    return !file_.is_opened() && library != tree::name_of(standard_.architecture().loader) &&
           std::ranges::all_of(file_.process, [&](const Loaded& each) {
             return each.linkage != nullptr ? each.linkage->soname != library : is_always_loaded(each.name);
           });
  }

  std::string describe_library(const Loaded& library) const {
    if (library.linkage != nullptr) return library.location.input->display(library.location.path);
    const auto& glibc = standard_.platform.target.glibc;
    return fmt::format("the {} of {}", library.name,
                       standard_.name.empty() ? "systems with glibc " + glibc : standard_.name);
  }

  std::string remedy_for(const Linkage::Need& need, const Loaded& provider) const {
    if (provider.source == Source::shipped)
      return fmt::format("Ship the {} that it was linked with.", need.library);
    for (const auto& other : file_.shipped.libraries_named(need.library, self_)) {
      if (other.linkage->versions.contains(need.version))
        return fmt::format("{} has it. {}", shown(other), way_to(other));
    }
    const auto stem = need.library.substr(0, need.library.find('.'));
    if (stem == "libstdc++" || stem == "libgfortran")
      return fmt::format("Link it with -static-{}, or ship a newer {} with it.", stem, need.library);
    return file_.loader.is_libc(need.library) || stem == "libgcc_s"
               ? relink
               : fmt::format(
                     "Build it against the system's {}, link that statically, or ship a newer one with it.",
                     need.library);
  }

  Finding lacking_version(const Linkage::Need& need, const Loaded& provider) const {
    return {"version", need.version,
            fmt::format("needs {}, which {} lacks", need.version, describe_library(provider)),
            remedy_for(need, provider)};
  }

  const Linked& file_;
  const Loaded& self_;
  const Linkage& linkage_;
  const Standard& standard_;
  Judgement& result_;
};

}  // namespace

void check_libraries(const Linked& file, Judgement& result) {
  const auto& names = file.linkage().libraries;
  for (std::size_t i = 0; i < names.size(); ++i)
    LibraryCheck(file, result).check_library(names[i], file.process[file.self().libraries[i]]);
  const auto& filters = file.self().filters;
  for (std::size_t i = 0; i < filters.size(); ++i)
    LibraryCheck(file, result).check_library(file.linkage().filters[i], file.process[filters[i]]);
}

std::vector<bool> check_versions(const Linked& file, Judgement& result) {
  std::vector<bool> is_met(file.linkage().needs.size());
  for (std::size_t i = 0; i < is_met.size() && file.standard.has_symbol_versions(); ++i)
    is_met[i] = LibraryCheck(file, result).check_version(i);
  return is_met;
}

}  // namespace rootsmith::audit
