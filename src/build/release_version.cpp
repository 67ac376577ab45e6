#include "build/release_version.hpp"

#include <fmt/format.h>

#include "base/pattern.hpp"
#include "base/progress.hpp"
#include "build/git.hpp"
#include "tree/path.hpp"

namespace rootsmith::build {
namespace {

// As `git describe --dirty` has it, but only for files that go into the source.
bool has_changes(const Git& git, const spec::Checkout& source) {
  const tree::Patterns excluded(source.exclude);
  // Comparing runs the repository's filters, so here git decides whether to trust its owner.
  const auto changed = run_process({.arguments = {"git", "diff", "--no-ext-diff", "--name-only", "--relative",
                                                  "-z", "--ignore-submodules=untracked", "HEAD"},
                                    .folder = git.folder()});
  if (changed.status != 0)
    throw source.where.error("git cannot say whether the source has changed: " +
                             std::string(trim(changed.err)));
  return !std::ranges::all_of(split(changed.out, '\0'),
                              [&](const auto& path) { return excluded.match(path); });
}

// Such a file is in the source and not in the commit, so a clone would give another release.
bool has_untracked_file(const Git& git, const tree::Tree& files) {
  for (const auto& path : split(git.try_to_ask({"ls-files", "-z", "--others", "--exclude-standard"}), '\0')) {
    if (files.find(path) == nullptr) continue;
    progress::note(fmt::format("the version is dirty, as git neither tracks nor ignores '{}'", path));
    return true;
  }
  return false;
}

std::string described(const Git& git, const std::string& commit, bool is_changed,
                      const spec::Location& where) {
  static const Pattern form("^(.*)-([0-9]+)-g[0-9a-f]+$");
  const Strings patterns{"[0-9]*", "[vV][0-9]*", "*[-_/][0-9]*", "*[-_/][vV][0-9]*"};
  Strings describe{"describe", "--tags", "--long", commit};
  for (const auto& pattern : patterns) describe.push_back("--match=" + pattern);
  const auto parts = form.groups(git.try_to_ask(describe));
  if (parts.empty()) {
    throw where.error(
        "release.version is 'git', and no tag with a version leads to this commit",
        "Tag it, as with 'git tag v1.0.0', or pass --release-version. In a shallow clone, run 'git "
        "fetch --tags --unshallow'.");
  }
  // A release often has the commit of its last candidate.
  Strings list{"-c",          "versionsort.suffix=-",
               "tag",         "--sort=-version:refname",
               "--points-at", "refs/tags/" + parts[1] + "^{commit}",
               "--list"};
  append(list, patterns);
  auto tags = split(git.try_to_ask(list), '\n');
  tags.push_back(parts[1]);
  Strings since;
  if (parts[2] != "0") since = {parts[2], "g" + commit.substr(0, 8)};
  if (is_changed) since.emplace_back("dirty");
  return version_in_tag(tags[0]) + (since.empty() ? "" : "+" + join(since, "."));
}

}  // namespace

std::string version_in_tag(const std::string& tag) {
  static const Pattern start("(^|[-_/vV])([0-9].*)$");
  const auto found = start.groups(tag);
  return found.empty() ? tag : found[2];
}

bool is_version(const std::string& text) {
  static const Pattern form("^[A-Za-z0-9][A-Za-z0-9._+~-]{0,63}$");
  return form.match(text);
}

ReleaseVersion version_of(const spec::Release& release, const tree::Tree& files) {
  const auto& source = release.source;
  const Git git(source.folder, source.where);
  ReleaseVersion found{release.version};
  bool is_changed = false;
  if (!source.commit.empty()) {
    found.commit = git.commit_of(source.commit);
  } else if (git.has_work_tree()) {
    found.commit = git.try_to_ask({"rev-parse", "--verify", "HEAD"});
    is_changed = release.version == spec::version_from_git && !found.commit.empty() &&
                 (has_changes(git, source) || has_untracked_file(git, files));
  }
  if (release.version == spec::version_from_git)
    found.version = described(git, found.commit.empty() ? "0" : found.commit, is_changed, release.where);
  if (!found.version.empty() && !is_version(found.version)) {
    throw release.where.error(fmt::format("'{}' cannot be a release's version", found.version),
                              "Use letters, digits and '._+~-', as in 1.2.0.");
  }
  static const Pattern for_packages("^[vV]?[0-9].*$");
  if (release.is_installed() && !for_packages.match(found.version)) {
    throw release.where.error("a .deb or an .rpm needs a version that starts with a digit",
                              "Set release.version to one, or to 'git'. Or pass --release-version.");
  }
  return found;
}

std::string version_of(const spec::Wheels& wheels, const spec::Checkout& source, const tree::Tree& files) {
  if (!wheels.version.empty() || !wheels.reads_git) return wheels.version;
  try {
    return version_of({.source = source, .version = spec::version_from_git}, files).version;
  } catch (const UsageError&) {
    // The back end has other ways, such as the PKG-INFO of a source distribution.
    return "";
  }
}

}  // namespace rootsmith::build
