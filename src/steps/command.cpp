#include "steps/command.hpp"

#include <fmt/format.h>

#include "steps/logged_run.hpp"
#include "store/checkout.hpp"
#include "tree/folder.hpp"

namespace rootsmith::steps {
namespace {

// Of what every sandbox has in common: its mounts, user and environment.
constexpr int sandbox_revision = 1;

Step step_over(const std::string& name, const std::vector<Part>& parts) {
  Step step{.name = name};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    step.inputs[std::to_string(i)] = parts[i].step;
    step.definition["layout"].push_back({parts[i].at, parts[i].from});
  }
  return step;
}

tree::Tree compose(const Context& context, const std::vector<Part>& parts) {
  tree::Tree whole;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    whole.overlay(context.input(std::to_string(i)).subtree(parts[i].from), parts[i].at);
  }
  return whole;
}

tree::Tree run_command(Context& context, const Command& command) {
  auto root = compose(context, command.root);
  for (const auto& [path, text] : command.files)
    root.put(path, tree::Entry::file(context.store.add_text(text)));
  for (const auto* folder : {"build", "dev", "out", "proc", "tmp"})
    root.put(folder, tree::Entry::directory());

  const TempDir work(context.store.scratch());
  store::check_out(context.store, root, work / "root");
  sandbox::Sandbox sandbox{.root = work / "root",
                           .environment = command.environment,
                           .workdir = "/build",
                           .command = command.arguments};
  for (const std::string folder : {"build", "out"}) {
    tree::write_folder({}, context.store, work / folder);
    sandbox.mounts.push_back({work / folder, "/" + folder, true});
  }
  if (command.emulate != nullptr)
    sandbox.emulation = {command.emulate, sandbox.root / qemu_path(*command.emulate)};
  run_logged(context, sandbox, work.path());
  return tree::read_folder(work / "out", context.store);
}

}  // namespace

StepPtr command_step(const Command& command) {
  auto step = step_over(command.name, command.root);
  step.sandboxed = true;
  step.after = command.after;
  step.definition["sandbox"] = sandbox_revision;
  step.definition["arguments"] = command.arguments;
  step.definition["environment"] = command.environment;
  for (const auto& [path, text] : command.files) step.definition[path] = sha256(text).hex();
  if (command.emulate != nullptr) step.definition["emulate"] = command.emulate->name;
  step.run = [command](Context& context) { return run_command(context, command); };
  return make_step(std::move(step));
}

StepPtr compose_step(const std::string& name, const std::vector<Part>& parts) {
  auto step = step_over(name, parts);
  step.definition["compose"] = 1;
  step.run = [parts](Context& context) { return compose(context, parts); };
  return make_step(std::move(step));
}

std::string qemu_path(const target::Architecture& architecture) {
  return fmt::format("usr/bin/qemu-{}-static", architecture.qemu);
}

}  // namespace rootsmith::steps
