#pragma once

#include "base/process.hpp"
#include "steps/step.hpp"
#include "target/target.hpp"

namespace rootsmith::steps {

// A folder of one step's result, at a place in a larger tree.
struct Part {
  StepPtr step;
  std::string at;
  std::string from;
};

// A program run in a sandbox. It starts in an empty /build, and what it leaves in /out is the result.
struct Command {
  std::string name;
  // Its read-only root, later parts over earlier ones.
  std::vector<Part> root;
  // More files for the root, by path.
  std::map<std::string, std::string> files;
  Strings arguments;
  Environment environment;
  // Set where it runs foreign programs; the root must then hold usr/bin/qemu-NAME-static.
  const target::Architecture* emulate = nullptr;
  std::vector<StepPtr> after;
};

StepPtr command_step(const Command& command);

// The parts as one tree, later ones over earlier ones.
StepPtr compose_step(const std::string& name, const std::vector<Part>& parts);

std::string qemu_path(const target::Architecture& architecture);

}  // namespace rootsmith::steps
