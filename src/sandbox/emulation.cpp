#include "sandbox/emulation.hpp"

#include <elf.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sched.h>
#include <sys/mount.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "sandbox/probe.hpp"

namespace rootsmith::sandbox {
namespace {

constexpr const char* binfmt_folder = "/proc/sys/fs/binfmt_misc";
constexpr const char* binfmt_register = "/proc/sys/fs/binfmt_misc/register";
constexpr const char* qemu_in_sandbox = "/dev/.qemu";

bool write_setting(const char* path, std::string_view text) {
  const Descriptor file(::open(path, O_WRONLY | O_CLOEXEC));
  return ::write(file.get(), text.data(), text.size()) == static_cast<ssize_t>(text.size());
}

// Namespaces inherit the handlers of their parent, so bubblewrap's will have what is registered here.
std::function<bool()> private_binfmt_mounter() {
  return [uid_map = fmt::format("0 {} 1", ::geteuid()), gid_map = fmt::format("0 {} 1", ::getegid())] {
    return ::unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 && write_setting("/proc/self/setgroups", "deny") &&
           write_setting("/proc/self/uid_map", uid_map) && write_setting("/proc/self/gid_map", gid_map) &&
           ::mount("binfmt_misc", binfmt_folder, "binfmt_misc", 0, nullptr) == 0;
  };
}

// Matches e_machine in the header of an ELF file.
HeaderPattern machine_pattern(const Emulation& emulation) {
  const int low = emulation.elf_machine & 0xff;
  const int high = emulation.elf_machine >> 8;
  std::string skipped;
  for (int i = 0; i < 14; ++i) skipped += "\\x00";
  const auto magic = fmt::format("\\x7f\\x45\\x4c\\x46{}\\x{:02x}\\x{:02x}", skipped,
                                 emulation.big_endian ? high : low, emulation.big_endian ? low : high);
  return {magic, fmt::format("\\xff\\xff\\xff\\xff{}\\xff\\xff", skipped)};
}

// The flag F opens QEMU now, so the sandbox need not hold it. The flag P hands over the program's own
// argv[0]. The kernel tries the last rule first.
Strings binfmt_rules(const Emulation& emulation) {
  Strings rules;
  if (!emulation.qemu.empty()) {
    const auto [magic, mask] = machine_pattern(emulation);
    rules.push_back(fmt::format("|rootsmith|M||{}|{}|{}|FP", magic, mask,
                                emulation.cpu.empty() ? emulation.qemu.string() : emulation.cpu));
  }
  if (!emulation.launcher.empty()) {
    const auto [magic, mask] = launcher_pattern(emulation);
    rules.push_back(fmt::format("|launcher|M||{}|{}|{}|P", magic, mask, emulation.launcher));
  }
  return rules;
}

// A handler takes no options, and QEMU_CPU would not survive `env -i`. So the handler is a script that is
// named like the model. The kernel puts a script's name after its #! line, which gives "QEMU -cpu MODEL".
std::function<bool()> model_script_writer(const Emulation& emulation) {
  return [folder = emulation.qemu.parent_path(), name = emulation.cpu,
          line = fmt::format("#!{} -cpu\n", qemu_in_sandbox)] {
    // Written by the child, as the kernel refuses a file that any process has open for writing.
    if (::chdir(folder.c_str()) != 0) return false;
    const Descriptor file(::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0700));
    return ::write(file.get(), line.data(), line.size()) == std::ssize(line);
  };
}

}  // namespace

HeaderPattern launcher_pattern(const Emulation& emulation) {
  return emulation.magic.empty() ? machine_pattern(emulation)
                                 : HeaderPattern{emulation.magic, emulation.mask};
}

// A container does not show the host's handlers, though they work in it, so this tries to start a bare ELF
// header. If the complaint is not bubblewrap's, a handler was started for the file.
bool host_runs(const Emulation& emulation) {
  const TempDir root;
  for (const auto* folder : {"dev", "proc", "tmp"}) fs::create_directory(root / folder);
  return std::ranges::any_of(std::array{ELFCLASS64, ELFCLASS32}, [&](unsigned char size) {
    const auto in_order = [&](std::uint16_t number) -> std::uint16_t {
      return emulation.big_endian ? htobe16(number) : htole16(number);
    };
    const unsigned char order = emulation.big_endian ? ELFDATA2MSB : ELFDATA2LSB;
    const Elf64_Ehdr header{.e_ident = {ELFMAG0, 'E', 'L', 'F', size, order, EV_CURRENT},
                            .e_type = in_order(ET_EXEC),
                            .e_machine = in_order(emulation.elf_machine)};
    write_file(root / "trial", {reinterpret_cast<const char*>(&header), sizeof header});
    fs::permissions(root / "trial", fs::perms(0755));
    return !run_process(to_process({.root = root.path(), .command = {"/trial"}})).err.starts_with("bwrap:");
  });
}

bool has_private_binfmt() {
  static const bool works =
      run_process({.arguments = command_that_does_nothing(), .before_exec = private_binfmt_mounter()})
          .status == 0;
  return works;
}

Strings emulation_options(const Emulation& emulation) {
  Strings options;
  // TRIPLE-run then knows that it has nothing to set up.
  if (!emulation.launcher.empty() && has_private_binfmt())
    options = {"--setenv", "ROOTSMITH_LAUNCHER", emulation.launcher};
  if (emulation.cpu.empty()) return options;
  append(options, has_private_binfmt() ? Strings{"--ro-bind", emulation.qemu, qemu_in_sandbox}
                                       : Strings{"--setenv", "QEMU_CPU", emulation.cpu});
  return options;
}

std::function<bool()> prepare_emulation(const Emulation& emulation) {
  if (emulation.cpu.find_first_of("/|") != std::string::npos)
    throw Error("'" + emulation.cpu + "' is not a model of QEMU");
  if (has_private_binfmt()) {
    return [write = emulation.cpu.empty() ? nullptr : model_script_writer(emulation),
            mount = private_binfmt_mounter(), rules = binfmt_rules(emulation)] {
      return (!write || write()) && mount() && std::ranges::all_of(rules, [](const auto& rule) {
               return write_setting(binfmt_register, rule);
             });
    };
  }
  const bool only_launches = !emulation.launcher.empty() && emulation.qemu.empty();
  if (only_launches || host_runs(emulation)) return nullptr;
  throw Error(fmt::format("this machine cannot run {} programs in a sandbox", emulation.name),
              remedy_for_binfmt(kernel_setting) +
                  " Or install the package qemu-user-static on the host itself, outside any container.");
}

}  // namespace rootsmith::sandbox
