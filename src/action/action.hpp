#pragma once

#include <map>
#include <memory>
#include <optional>
#include <variant>

#include "base/download.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace rootsmith::action {

struct Step;
using StepPtr = std::shared_ptr<const Step>;

// A folder or file of one of the action's inputs, at a place in a larger tree.
struct Part {
  std::string input;
  std::string at;
  std::string from;

  bool operator==(const Part&) const = default;
};

// A folder laid over a command's root. It starts as a copy of an input, or else empty.
struct Mount {
  std::string at;
  std::string input;
  bool writable = true;

  bool operator==(const Mount&) const = default;
};

// Lets a command start programs of another architecture.
struct Emulation {
  // A static QEMU: the input that holds it, and its path there.
  std::string input;
  std::string program;
  // As in qemu-NAME.
  std::string name;
  std::uint16_t elf_machine = 0;
  bool big_endian = false;
  // QEMU's model. Empty leaves the choice to QEMU.
  std::string cpu;
  // A program in the root that the kernel calls with each target program's file and argv. Where the kernel
  // cannot do that, the command runs without it.
  std::string launcher;
  // binfmt_misc's pattern for the files that go to the launcher. Other target programs go to QEMU, if there
  // is one.
  std::string magic;
  std::string mask;

  bool operator==(const Emulation&) const = default;
};

// Raise it whenever a command could tell that its sandbox has changed, and keep the old behaviour
// for manifests that name the old number. docs/sandbox.md describes each.
inline constexpr int sandbox_revision = 2;

// A program, run in a sandbox that has no network.
struct Command {
  int sandbox = sandbox_revision;
  // The triple of the machine that runs it.
  std::string platform;
  // Later parts go over earlier ones, and `files` over them all.
  std::vector<Part> root;
  std::map<std::string, std::string> files;
  std::vector<Mount> mounts;
  std::optional<Emulation> emulation;
  bool as_root = false;

  std::string workdir = "/";
  Strings arguments;
  std::map<std::string, std::string> environment;
  // An input whose file "environment" is a JSON map of more variables. The command's own win.
  std::string environment_input;

  // The mount whose files are the result. If empty, the command may change its root and give files to
  // other owners, and the result is the root as the command left it.
  std::string result;
  // Patterns for the paths of the `result` mount to keep.
  Strings collect;
  // A second mount, which joins the result as a folder of that name. Only two kinds of its files are kept:
  // empty ones, and those that have the symbols of a stripped file that is collected.
  std::string side_result;
  // Keep the whole mode of a mount's files, and not only whether they are executable.
  bool keeps_modes = false;
  // Also keep each file that has the symbols of a stripped file that is collected.
  bool keeps_names = false;
  // Patterns for paths of a root that are dropped if the command wrote them.
  Strings volatile_files;
  // The command sees the extended attributes of its root's files, such as capabilities, and may set them.
  bool keeps_attributes = false;

  bool operator==(const Command&) const = default;
};

// Work that rootsmith does itself.
struct Builtin {
  std::string name;
  int revision = 1;
  Json parameters;
  // Anything else in rootsmith that affects the result, such as the version of a compressor.
  std::string implementation;

  bool operator==(const Builtin&) const = default;
};

// All that a step's result depends on.
struct Action {
  std::variant<Builtin, Command> work;
  std::map<std::string, StepPtr> inputs;
  std::vector<Download> downloads;

  bool operator==(const Action&) const = default;
};

}  // namespace rootsmith::action
