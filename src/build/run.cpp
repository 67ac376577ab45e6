#include "build/run.hpp"

#include "execute/stage.hpp"
#include "execute/weakness.hpp"
#include "sandbox/probe.hpp"

namespace rootsmith::build {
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

int enter(const std::string& name, action::Command command, std::map<std::string, tree::Tree> inputs,
          RunRequest request, store::Store& store) {
  auto& root = inputs.at(command.root.at(0).input);
  add_mount_points(root, request.mounts, store);
  command.arguments = request.command;
  if (command.arguments.empty())
    command.arguments = {root.follow("bin/bash") != nullptr ? "/bin/bash" : "/bin/sh"};
  command.environment = request.environment;
  command = execute::bind_environment(command, inputs, store);
  command.environment.insert(
      {{"ROOTSMITH_NAME", name}, {"HOME", home_folder}, {"TERM", environment("TERM").value_or("dumb")}});
  // A command whose result is a mount has a read-only root. Nothing reads this one back.
  if (!request.writable) command.mounts = {{command.result = home_folder}};

  if (execute::lacks_launcher(command)) {
    progress::warn("here " + std::string(execute::launcher_weakness) + ". " +
                   sandbox::remedy_for_binfmt(sandbox::kernel_setting));
  }
  execute::Stage stage(command, inputs, store, store);
  auto& sandbox = stage.sandbox();
  sandbox.mounts.insert(sandbox.mounts.end(), request.mounts.begin(), request.mounts.end());
  sandbox.network = request.network;
  sandbox.interactive = true;
  return Child(stage.start()).wait();
}

}  // namespace

int run_in_image(const Job& job, RunRequest request, const BuildOptions& options, store::Store& store,
                 store::Downloads& downloads) {
  if (!job.spec.rootfs)
    throw spec::Location{job.spec.file, 1}.error("this spec has no image to run in", "Add a rootfs section.");
  sandbox::require_working();
  request.mounts.insert(request.mounts.begin(), {fs::current_path(), "/workspace", true});
  for (const std::string file : {"/etc/resolv.conf", "/etc/hosts"}) {
    if (request.network && fs::exists(file)) request.mounts.push_back({file, file});
  }
  action::Step shell;
  std::vector<StepPtr> needed;
  const auto plan_it = [&] {
    const auto local = read_local_files(job.spec, store).trees;
    shell = plan::plan_shell(job.spec, job.lock, local);
    needed = shell.after;
    for (const auto& [name, input] : shell.action.inputs) needed.push_back(input);
    store_local_trees(needed, local, store);
    return needed;
  };
  int status = 0;
  const auto run_it = [&](const execute::Outcome& outcome) {
    require_built(job.spec.name, needed, outcome);
    std::map<std::string, tree::Tree> inputs;
    for (const auto& [name, input] : shell.action.inputs)
      inputs[name] = store.read_tree(outcome.results.at(input.get()));
    status = enter(job.spec.name, *shell.command(), std::move(inputs), request, store);
  };
  run_targets(plan_it, run_it, options, store, downloads);
  return status;
}

}  // namespace rootsmith::build
