#include "recipes/rootfs.hpp"

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "packages/deb/repack.hpp"
#include "recipes/additions.hpp"
#include "recipes/base_image.hpp"
#include "recipes/debian_stages.hpp"
#include "recipes/live_system.hpp"
#include "steps/job_server.hpp"
#include "steps/logged_run.hpp"
#include "tree/path.hpp"

namespace rootsmith::recipes {
namespace {

// Logs, caches and backups that hold a time, an inode number or chance.
const Strings volatile_files{"run/rootsmith",
                             "var/log/dpkg.log",
                             "var/log/alternatives.log",
                             "var/log/apt/**",
                             "var/cache/ldconfig/aux-cache",
                             "var/cache/debconf/*-old",
                             "var/lib/dpkg/*-old",
                             "var/lib/dbus/machine-id",
                             "etc/machine-id",
                             "etc/ssh/ssh_host_*"};

void add_emulator(Inputs& inputs, steps::Step& step) {
  step.sandboxed = true;
  step.definition["volatile"] = volatile_files;
  if (inputs.spec.rootfs->architecture != &target::build_architecture()) {
    step.inputs["emulator"] = inputs.package_set("emulator");
  }
}

// Runs a command as root in a copy of the system, with work/share at /run/rootsmith.
tree::Tree change_system(steps::Context& context, const tree::Tree& system,
                         const target::Architecture& architecture, const Strings& command,
                         const TempDir& work) {
  const auto emulator = context.input_or_empty("emulator");
  sandbox::Owners owners;
  auto sandbox = enter_writable(context.store, system, architecture, emulator, work.path(), owners);
  fs::create_directories(work / "share");
  sandbox.mounts = {{work / "share", "/run/rootsmith"}};
  sandbox.command = command;
  steps::run_logged(context, sandbox, work.path(), &owners);
  return Selection{.exclude = volatile_files}.apply(read_system(context.store, sandbox.root, owners));
}

// What the usrmerge package would otherwise convert by hand, after the fact.
packages::Unpacked merged_usr_links(const target::Architecture& architecture) {
  packages::Unpacked links{.package = {.name = "merged /usr"}};
  for (const auto& name :
       {std::string("bin"), std::string("sbin"), std::string("lib"), split(architecture.loader, '/')[0]}) {
    links.tree.put("data/usr/" + name, tree::Entry::directory());
    links.tree.put("data/" + name, tree::Entry::link("usr/" + name));
  }
  return links;
}

tree::Tree install_debian(steps::Context& context, const std::vector<lock::Package>& locked,
                          const target::Architecture& architecture, const std::string& script) {
  const auto all = unpacked_inputs(context, locked);
  const auto stages = debian_stages(all, context.store);
  std::vector<packages::Unpacked> essential;
  for (const auto index : stages.essential) essential.push_back(all[index]);
  const auto merges_usr = [](const auto& package) {
    return package.name == "usrmerge" || package.name == "usr-is-merged";
  };
  if (std::any_of(locked.begin(), locked.end(), merges_usr))
    essential.push_back(merged_usr_links(architecture));
  const auto base = packages::merge(essential, context.store, "/");
  if (base.follow("usr/bin/dpkg") == nullptr) {
    throw Error("the packages lack dpkg, so their scripts cannot run",
                "In the rootfs section, set 'essential: true', or 'configure: false' to only unpack.");
  }

  const TempDir work(context.store.scratch());
  std::string rounds;
  const auto add_round = [&](const std::vector<std::size_t>& round, const char* option) {
    if (!round.empty()) rounds += fmt::format("{} {}.deb\n", option, fmt::join(round, ".deb "));
  };
  // Each of these makes what the scripts of the next take for granted: users, folders, awk.
  auto remaining = stages.essential;
  for (const auto* name : {"base-passwd", "base-files", "dpkg", "libc6", "perl-base", "mawk", "debconf"}) {
    const auto found = std::find_if(remaining.begin(), remaining.end(),
                                    [&](auto index) { return locked[index].name == name; });
    if (found == remaining.end()) continue;
    add_round({*found}, "--force-depends");
    remaining.erase(found);
  }
  add_round(remaining, "--force-depends");
  add_round(stages.early, "--force-depends");
  add_round(stages.rest, "--no-force-depends");
  write_file(work / "share/stages", rounds);
  write_file(work / "share/configure", script);
  parallel_for(locked.size(), context.jobs.count(), [&](std::size_t i) {
    packages::deb::repack(all[i].tree, context.store, context.downloads[i],
                          work / fmt::format("share/{}.deb", i));
  });
  return change_system(context, base, architecture, {"/bin/sh", "/run/rootsmith/configure"}, work);
}

StepPtr installed_packages(Inputs& inputs) {
  const auto& rootfs = *inputs.spec.rootfs;
  if (!rootfs.configure) return inputs.package_set("rootfs");
  const auto& locked = inputs.locked("rootfs");
  if (std::any_of(locked.begin(), locked.end(),
                  [](const auto& each) { return each.format != lock::Format::deb; })) {
    throw rootfs.where.error("only the scripts of Debian packages can be run", "Set 'configure: false'.");
  }
  const auto selection = Selection::of(inputs.spec.package_sets.at("rootfs"));
  const auto script = recipe_text("configure-debian.sh");
  auto step = inputs.over_packages("install rootfs packages", "rootfs", locked);
  step.definition = {{"install", 2}, {"script", sha256(script).hex()}, {"selection", selection.describe()}};
  for (const auto& package : locked) step.downloads.push_back(package.download);
  add_emulator(inputs, step);
  step.run = [=, architecture = rootfs.architecture](steps::Context& context) {
    return selection.apply(install_debian(context, locked, *architecture, script));
  };
  return steps::make_step(std::move(step));
}

StepPtr after_command(Inputs& inputs, const StepPtr& system, const std::string& command, int number) {
  steps::Step step{.name = inputs.step_name(fmt::format("rootfs command {}", number)),
                   .definition = {{"system command", 1}, {"command", command}},
                   .inputs = {{"system", system}}};
  add_emulator(inputs, step);
  step.run = [command, architecture = inputs.spec.rootfs->architecture](steps::Context& context) {
    const TempDir work(context.store.scratch());
    return change_system(context, context.input("system"), *architecture, {"/bin/sh", "-ec", command}, work);
  };
  return steps::make_step(std::move(step));
}

}  // namespace

StepPtr rootfs_step(Inputs& inputs) {
  auto system = with_additions(inputs, over_base(inputs, installed_packages(inputs)));
  int number = 0;
  for (const auto& command : inputs.spec.rootfs->commands)
    system = after_command(inputs, system, command, ++number);
  return system;
}

}  // namespace rootsmith::recipes
