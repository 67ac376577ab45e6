#include "build/first_manifests.hpp"

#include "action/graph_json.hpp"
#include "build/git_objects.hpp"
#include "build/user_source.hpp"
#include "plan/steps.hpp"
#include "spec/standalone.hpp"
#include "tree/folder.hpp"
#include "tree/path.hpp"

namespace rootsmith::build {
namespace {

// The manifest's scripts and patches are where the frozen recipes look for them.
spec::Spec load_spec(const Recorded& recorded, const fs::path& folder, store::Store& store) {
  auto files = recorded.local.all();
  files.overlay(tree::read_folder(shipped_path("compat/manifest-1"), store));
  auto document = recorded.manifest.at("spec");
  document["recipes"] = {"recipes"};
  document["targets"] = {"targets"};
  if (recorded.manifest.contains("build_root")) {
    document["build_root"] = spec::build_root_place;
    files.put(spec::build_root_place,
              tree::Entry::file(store.add_text(pretty(recorded.manifest["build_root"]))));
  }
  if (document.contains("release")) {
    // The source is at hand, and has been filtered already.
    document["release"].erase("commit");
    document["release"]["exclude"] = Json::array();
  }
  files.put("spec.yaml", tree::Entry::file(store.add_text(pretty(document))));
  tree::write_folder(files, store, folder);
  auto spec = spec::load_as_recorded(folder / "spec.yaml");
  for (const auto* key : {"recipes", "targets"}) spec.document.erase(key);
  return spec;
}

// Such a release has the collected files, and nothing more.
action::Output first_release(const spec::Spec& spec, const spec::Release& release, const Recorded& recorded) {
  plan::Steps steps(spec.name, recorded.local);
  auto build = plan::plan_shell(spec, recorded.lock, recorded.local);
  build.name = "release build";
  build.action.inputs["source"] = steps.local("source", release.source.place);
  auto& command = std::get<action::Command>(build.action.work);
  command.mounts = {{"workspace", "source"}};
  command.arguments = {"/bin/sh", "-ec", release.command};
  command.environment = release.env;
  command.result = "workspace";
  command.collect = release.collect;
  command.keeps_names = true;
  auto files = steps.add(build);
  const auto apply = [&](const char* what, const char* builtin, const Json& parameters) {
    return steps.add(plan::builtin_step(what, builtin, parameters, {{"files", files}}));
  };
  files = apply("files of the release", "select", {{"include", release.collect}, {"exclude", Strings()}});
  files = apply("collect the release", "collect", {{"patterns", release.collect}, {"root", ""}});
  files = steps.compose("release", {{files, spec.name}});
  return {action::OutputKind::release, "release", spec.name + "-release.tar.zst",
          apply("pack release", "pack", {{"compression", "zstd"}}), files};
}

// The graph is joined from two plans, and a step that both have must be listed once.
void keep_first_of_each_name(Json& actions) {
  std::set<std::string> seen;
  auto& all = actions.get_ref<Json::array_t&>();
  std::erase_if(all, [&](const Json& action) { return !seen.insert(action.at("name")).second; });
}

}  // namespace

Json graph_of_version_1(Recorded& recorded, store::Store& store) {
  const TempDir folder(store.scratch());
  auto spec = load_spec(recorded, folder.path(), store);
  recorded.local.embedded = read_local_files(spec, store).trees.embedded;
  const auto release = std::exchange(spec.release, std::nullopt);
  auto planned = plan::plan_build(spec, recorded.lock, recorded.local, {}).graph;
  if (release) planned.outputs.push_back(first_release(spec, *release, recorded));
  auto graph = to_json(planned);
  keep_first_of_each_name(graph["actions"]);
  // Revision 1 of everything is what wrote these manifests.
  for (auto& action : graph["actions"]) {
    (action.contains("command") ? action["command"]["sandbox"] : action["builtin"]["revision"]) = 1;
  }
  return graph;
}

tree::Tree source_of_first_releases(const Json& manifest, const spec::Checkout& checkout,
                                    store::Store& store) {
  auto patterns = checkout.exclude;
  if (!manifest["spec"]["release"].contains("exclude") && checkout.commit.empty()) patterns = {"out"};
  patterns.emplace_back("**/.git");
  for (const auto* end : {"-sysroot.tar.zst", "-toolchain.tar.zst", "-rootfs.tar.zst", "-library-*.tar.zst",
                          "-source.tar.zst", "-image.tar", "-*release.tar.*", "-*release-debug.tar.*",
                          ".manifest.json", ".spdx.json", ".provenance.json", ".sha256"})
    patterns.push_back("**/" + manifest.at("name").get<std::string>() + end);
  const auto is_wanted = [excluded = tree::Patterns(patterns)](const std::string& path) {
    return !excluded.match(path);
  };
  if (checkout.commit.empty()) return read_plain_folder(checkout.folder, is_wanted, store);
  const Git git(checkout.folder, checkout.where);
  return read_commit(git, git.commit_of(checkout.commit), is_wanted, checkout.where, store);
}

}  // namespace rootsmith::build
