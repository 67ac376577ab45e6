#include "build/dependencies.hpp"

#include <fmt/format.h>

#include "archive/unpack.hpp"
#include "base/progress.hpp"
#include "build/git.hpp"
#include "build/user_source.hpp"
#include "dependencies/cargo.hpp"

namespace rootsmith::build {
namespace {

std::optional<tree::Tree> stored_files(const std::string& note, const store::Store& store) {
  const auto digest = store.read_note(note);
  if (!digest.is_string() || !store.has(Digest::from_hex(digest.get<std::string>()))) return std::nullopt;
  auto files = store.read_tree(Digest::from_hex(digest.get<std::string>()));
  const auto is_there = [&](const auto& item) {
    return item.second.kind != tree::Kind::file || store.has(item.second.content.digest);
  };
  return std::ranges::all_of(files.entries(), is_there) ? std::optional(std::move(files)) : std::nullopt;
}

tree::Tree fetched_files(const dependencies::Dependency& dependency, store::Store& store) {
  if (!find_program("git")) throw Error("git is not installed");
  const progress::Task task("fetch " + dependency.repository);
  const TempDir folder(store.scratch());
  const Git git(folder.path(), {dependency.lock_file, 1});
  const auto run = [&](const Strings& arguments) {
    auto process = git.process(arguments);
    process.environment["GIT_TERMINAL_PROMPT"] = "0";
    return run_process(process);
  };
  const auto must = [&](const Strings& arguments) {
    if (const auto result = run(arguments); result.status != 0) throw Error(std::string(trim(result.err)));
  };
  must({"init", "--quiet"});
  must({"remote", "add", "--", "origin", dependency.repository});
  // Not every server hands out a commit by its hash.
  if (run({"fetch", "--quiet", "--depth=1", "origin", dependency.commit}).status != 0)
    must({"fetch", "--quiet", "--tags", "origin"});
  must({"checkout", "--quiet", "--detach", dependency.commit});
  must({"submodule", "update", "--quiet", "--init", "--recursive", "--checkout"});
  return read_user_source(
             {.folder = folder.path(), .commit = dependency.commit, .where = {dependency.lock_file, 1}},
             store)
      .files;
}

// Returns the files of the commit, including those of its submodules.
tree::Tree files_of_commit(const dependencies::Dependency& dependency, const net::Settings& settings,
                           store::Store& store) {
  const auto note = "commit " + dependency.commit;
  if (auto files = stored_files(note, store)) return *files;
  try {
    if (!settings.vendor.empty()) {
      // git has not checked a vendored archive against the commit's hash, so the store does not record its
      // files under that commit.
      archives::Reader reader(vendored_commit(settings.vendor, dependency.commit));
      return archives::unpack(reader, store);
    }
    if (settings.offline) throw Error("it is not in the store, and --offline forbids fetching it");
    auto files = fetched_files(dependency, store);
    store.write_note(note, store.add_tree(files).hex());
    return files;
  } catch (const Error& error) {
    throw Error(
        fmt::format("{}: cannot get {} {}, the commit {} of {}: {}", dependency.lock_file, dependency.name,
                    dependency.version, dependency.commit, dependency.repository, error.what()),
        "See that 'git clone' can reach it from here. Or run 'cargo vendor' where it can, and commit its "
        "folder with the settings that it prints.");
  }
}

}  // namespace

fs::path vendored_commit(const fs::path& folder, const std::string& commit) {
  return folder / "git" / (commit + ".tar");
}

void add_dependencies(const spec::Spec& spec, const spec::Checkout& project, const net::Settings& network,
                      plan::LocalTrees& local, store::Store& store) {
  if (spec.added.dependencies.empty()) return;
  const auto files = local.packed.subtree(project.place);
  for (const auto& kind : spec.added.dependencies) {
    auto needs =
        dependencies::read_needs(kind.format, {files, store}, kind.projects, kind.check.where.text());
    for (const auto& [at, dependency] : needs.checkouts) {
      auto checkout = files_of_commit(dependency, network, store);
      dependencies::offer_checkout(at, checkout, store, needs);
      local.packed.overlay(checkout, plan::place_of_checkout(project.place, at));
    }
    local.needs[project.place].push_back(std::move(needs));
  }
}

}  // namespace rootsmith::build
