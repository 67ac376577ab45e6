#include "release/run.hpp"

#include "recipes/live_system.hpp"
#include "sandbox/probe.hpp"

namespace rootsmith::release {
namespace {

constexpr const char* home_folder = "/root";

void add_mount_points(tree::Tree& root, std::vector<sandbox::Mount>& mounts, tree::Contents& contents) {
  root.put(home_folder, tree::Entry::directory(0700));
  for (auto& mount : mounts) {
    const bool folder = fs::is_directory(mount.source);
    mount.target = "/" + root.put(mount.target, folder ? tree::Entry::directory()
                                                       : tree::Entry::file(contents.add_text("")));
  }
}

int run_in_root(const Job& job, const oci::Config& config, RunRequest request, tree::Tree root,
                const tree::Tree& emulator, store::Store& store) {
  add_mount_points(root, request.mounts, store);
  const TempDir work(store.scratch());
  const auto& architecture = *job.spec.rootfs->architecture;
  sandbox::Owners owners;
  auto sandbox = request.writable
                     ? recipes::enter_writable(store, root, architecture, emulator, work.path(), owners)
                     : recipes::enter_read_only(store, root, architecture, emulator, work.path());
  if (!request.writable) sandbox.temporary.emplace_back(home_folder);
  sandbox.mounts = request.mounts;
  sandbox.environment = request.environment;
  sandbox.environment.insert(config.env.begin(), config.env.end());
  sandbox.environment.insert({{"ROOTSMITH_NAME", job.spec.name},
                              {"HOME", home_folder},
                              {"TERM", environment("TERM").value_or("dumb")}});
  sandbox.workdir = "/workspace";
  sandbox.command = request.command;
  if (sandbox.command.empty())
    sandbox.command = {root.follow("bin/bash") != nullptr ? "/bin/bash" : "/bin/sh"};
  sandbox.network = request.network;
  sandbox.interactive = true;
  auto process = to_process(sandbox);
  if (request.writable) owners.supervise(process);
  return Child(process).wait();
}

}  // namespace

int run_in_image(const Job& job, RunRequest request, store::Store& store, store::Downloads& downloads) {
  if (!job.spec.rootfs)
    throw spec::Location{job.spec.file, 1}.error("this spec has no image to run in", "Add a rootfs section.");
  sandbox::require_working();
  request.mounts.insert(request.mounts.begin(), {fs::current_path(), "/workspace", true});
  for (const std::string file : {"/etc/resolv.conf", "/etc/hosts"}) {
    if (request.network && fs::exists(file)) request.mounts.push_back({file, file});
  }
  oci::Config config;
  const auto choose = [&](const Graph& graph) {
    config = graph.image->config;
    const auto nothing = steps::constant_step("nothing", {}, store);
    std::vector<StepPtr> needed{graph.image->root, graph.emulator ? graph.emulator : nothing,
                                graph.image->base ? graph.image->base : nothing};
    if (graph.toolchain)
      needed.insert(needed.end(), graph.toolchain->checks.begin(), graph.toolchain->checks.end());
    return needed;
  };
  int status = 0;
  with_trees(
      job, choose,
      [&](const auto& trees) {
        status = run_in_root(job, recipes::over_base_config(config, trees[2], store), request, trees[0],
                             trees[1], store);
      },
      store, downloads);
  return status;
}

}  // namespace rootsmith::release
