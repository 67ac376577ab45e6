#include "audit/audit.hpp"

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "build/audit_policy.hpp"
#include "cli/open_store.hpp"
#include "spec/target_name.hpp"
#include "target/name.hpp"

namespace rootsmith::cli {
namespace {

struct AuditArguments {
  Strings paths, systems, debug, installed, library_path, allowed_functions, allowed_files;
  std::string spec, target, glibc, cpu, fpu, kernel;
  unsigned jobs = processor_count();
  bool strict = false;
  bool hardening = false;
  bool describe = false;
  bool json = false;
  bool verbose = false;
};

std::vector<audit::Input> open_for_option(const std::string& path, const audit::Opening& opening) {
  try {
    return audit::open_inputs(path, opening);
  } catch (const Error& error) {
    throw UsageError(path + ": " + replace_all(error.what(), path + ": ", ""), error.remedy());
  }
}

audit::Customer read_root(const std::string& path, const audit::Opening& opening) {
  auto inputs = open_for_option(path, opening);
  if (inputs.size() > 1) throw UsageError(path + ": it holds several images", "Pick one with --target.");
  const auto root = std::make_shared<audit::Input>(std::move(inputs[0]));
  return {describe_system(*root, path), root};
}

// The audit has no use for a name's compiler.
void set_target(const std::string& typed, bool has_systems, audit::Policy& policy) {
  const auto text = lower_case(spec::split_compiler(typed).first);
  if (text.find("-apple-") != std::string::npos) {
    policy.target = audit::parse_any_target(text);
    return;
  }
  const auto name = target::Name::require(text, target::Table::shipped());
  auto& target = policy.target = name.target;
  if (name.system != nullptr) policy.systems.push_back({name.named_ports()});
  // With named systems, the CPU stays unset, as each system has its own baseline.
  if (name.system != nullptr || has_systems) return;
  const auto& port = *target.architecture;
  if (target.cpu.empty()) target.cpu = port.cpu_of_names.empty() ? port.cpu_levels[0] : port.cpu_of_names;
  if (target.fpu.empty()) target.fpu = port.baseline_fpu;
}

// debian12/amd64 and debian12/arm64 are one system with two ports, and a file needs only its own.
void add_named_ports(const target::System& named, audit::Policy& policy) {
  for (auto& [system, root] : policy.systems) {
    if (root || system.name != named.name || named.platforms.size() > 1 ||
        system.platform_for(*named.platforms[0].target.architecture) != nullptr)
      continue;
    system.platforms.push_back(named.platforms[0]);
    return;
  }
  policy.systems.push_back({named});
}

void add_systems(const std::string& given, const audit::Opening& opening, audit::Policy& policy) {
  const auto& known = target::Systems::shipped();
  std::error_code unreadable;
  for (const auto& piece : fs::exists(given, unreadable) ? Strings{given} : split(given, ',')) {
    const std::string name(trim(piece));
    const bool is_place = fs::exists(name, unreadable) || name.find("://") != std::string::npos;
    const auto bare = spec::split_compiler(name).first;
    const auto is_name = [&] {
      return name.find('/') == std::string::npos || target::Name::read(bare, target::Table::shipped());
    };
    if (known.find(name) != nullptr || (!is_place && with_context("--system", is_name))) {
      const auto read = [&] { return target::Name::of_system(bare, target::Table::shipped(), known); };
      add_named_ports(with_context("--system", read).named_ports(), policy);
    } else if (name.ends_with(".yaml") || name.ends_with(".yml")) {
      policy.systems.push_back({read_system(name, target::Table::shipped())});
    } else {
      policy.systems.push_back(read_root(name, opening));
    }
  }
}

void add_options(const AuditArguments& arguments, const audit::Opening& opening, audit::Policy& policy) {
  if (audit::is_apple(policy.target) &&
      !(arguments.glibc.empty() && arguments.kernel.empty() && arguments.systems.empty()))
    throw UsageError(
        "--glibc, --kernel and --system are for Linux, and the target is " + policy.target.triple,
        "Name its release in the target, as in arm64-apple-macos12.");
  if (!arguments.cpu.empty()) policy.target = audit::with_cpu(policy.target, arguments.cpu);
  if (!arguments.fpu.empty()) policy.target.fpu = arguments.fpu;
  if (!arguments.glibc.empty()) policy.target.glibc = arguments.glibc;
  policy.kernel = arguments.kernel;
  policy.strict = arguments.strict;
  policy.hardening = arguments.hardening;
  append(policy.installed, arguments.installed);
  append(policy.allowed_functions, arguments.allowed_functions);
  append(policy.allowed_files, arguments.allowed_files);
  for (const auto& folder : arguments.library_path) {
    policy.library_path.push_back((fs::path(folder) / "").lexically_normal().parent_path());
    if (fs::is_directory(folder)) policy.library_folders.emplace_back(folder);
  }
  for (const auto& path : arguments.debug)
    std::ranges::move(open_for_option(path, opening), std::back_inserter(policy.debug));
  for (const auto& systems : arguments.systems) add_systems(systems, opening, policy);
  policy.surveys = policy.target.triple.empty() && policy.systems.empty() && arguments.glibc.empty();
  if (!policy.surveys) return;
  for (const auto& system : target::Systems::shipped().all()) policy.systems.push_back({system});
}

int run_audit(const AuditArguments& arguments, const Globals& globals) {
  if (!arguments.spec.empty() && !arguments.target.empty())
    throw UsageError("audit takes --spec or --target, and not both", "The spec names its own target.");
  std::optional<OpenStore> open;
  const auto downloads = [&]() -> store::Downloads& {
    return (open ? *open : open.emplace(globals)).downloads;
  };
  audit::Policy policy;
  if (!arguments.target.empty())
    with_context("--target", [&] { set_target(arguments.target, !arguments.systems.empty(), policy); });
  if (!arguments.spec.empty()) {
    const auto spec = spec::load(arguments.spec);
    if (!spec.target)
      throw UsageError(arguments.spec + ": the spec has no target", "Add one, or use --target.");
    auto& opened = open.emplace(globals);
    policy = build::release_policy(spec, opened.store, opened.downloads);
  }
  const audit::Opening opening{policy.target.architecture, downloads};
  if (arguments.describe) {
    if (arguments.paths.size() > 1) throw UsageError("--describe takes one path");
    fmt::print("{}", system_text(read_root(arguments.paths[0], opening).system));
    return 0;
  }
  add_options(arguments, opening, policy);
  const auto report = audit::audit_paths(arguments.paths, policy, arguments.jobs, downloads);
  fmt::print("{}", arguments.json ? pretty(report.json()) : report.text(arguments.verbose));
  return report.passed() ? 0 : 1;
}

}  // namespace

void define_audit(Command& command) {
  auto& arguments = command.arguments<AuditArguments>();
  command.required("PATH", arguments.paths,
                   "Binaries, folders, tarballs, packages, or images, also as docker://HOST/NAME:TAG");
  command.option(
      "--system", arguments.systems,
      "Judge by these systems: names such as rhel8,ubuntu20.04, files, root filesystems or images");
  command.option("--spec", arguments.spec, "Judge as this spec's release is judged");
  command.option("--target", arguments.target,
                 "Judge by a target's name, such as aarch64 or x86_64-linux-gnu.2.17");
  command.option("--glibc", arguments.glibc, "The oldest glibc to run on, such as 2.17");
  command.option("--cpu", arguments.cpu, "The oldest CPU, such as armv8.2-a+fp16 or x86-64-v2");
  command.option("--fpu", arguments.fpu, "The least FPU on 32-bit ARM, such as vfpv3-d16 or neon");
  command.option("--kernel", arguments.kernel, "The oldest Linux, such as 3.10");
  command.option("--installed", arguments.installed,
                 "A shell pattern of libraries that customers install; repeatable");
  command.option("--library-path", arguments.library_path, "A folder that will be on LD_LIBRARY_PATH");
  command.option("--debug", arguments.debug,
                 "Where to find debug files, or the files before they were stripped");
  command.option("--allow-function", arguments.allowed_functions,
                 "A shell pattern of functions that may use any instruction; repeatable");
  command.option("--allow-file", arguments.allowed_files, "The same for files and archive members");
  command.option("-j,--jobs", arguments.jobs, "How many files to audit at once");
  command.flag("--strict", arguments.strict,
               "Fail code that can be neither cleared nor convicted for the CPU");
  command.flag("--hardening", arguments.hardening,
               "Also fail a file that lacks the protections of target.hardening");
  command.flag("--describe", arguments.describe, "Print a system's file for a root filesystem or an image");
  command.flag("--json", arguments.json, "Print JSON");
  command.flag("--verbose", arguments.verbose, "Also print the files that pass, the notes, and every cause");
  command.run = [&arguments](const Globals& globals) { return run_audit(arguments, globals); };
}

}  // namespace rootsmith::cli
