#include "audit/audit.hpp"

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "build/build.hpp"
#include "cli/open_store.hpp"

namespace rootsmith::cli {

void define_audit(Command& command) {
  struct Arguments {
    Strings paths;
    std::string spec, target, glibc, cpu, fpu;
    audit::Policy policy;
    unsigned jobs = processor_count();
    bool json = false;
    bool verbose = false;
  };
  auto& arguments = command.arguments<Arguments>();
  command.required("PATH", arguments.paths,
                   "Programs, libraries, objects, static archives, folders or tarballs");
  command.option("--spec", arguments.spec, "Judge by this spec's target and by what its sysroot exports");
  command.option("--target", arguments.target, "Judge by a triple or an architecture, such as aarch64");
  command.option("--glibc", arguments.glibc, "The oldest glibc to run on, such as 2.17");
  command.option("--cpu", arguments.cpu, "The oldest CPU, such as armv8.2-a+fp16 or x86-64-v2");
  command.option("--fpu", arguments.fpu, "The least FPU on 32-bit ARM, such as vfpv3-d16 or neon");
  command.option("--kernel", arguments.policy.kernel, "The oldest Linux, such as 3.10");
  command.option("--allow-function", arguments.policy.allowed_functions,
                 "A shell pattern of functions that may use any instruction");
  command.option("--allow-file", arguments.policy.allowed_files, "The same for files and archive members");
  command.option("-j,--jobs", arguments.jobs, "How many files to audit at once");
  command.flag("--json", arguments.json, "Print JSON");
  command.flag("--verbose", arguments.verbose, "Also print the files that pass, the notes, and every cause");
  command.run = [&arguments](const Globals& globals) {
    if (arguments.spec.empty() == arguments.target.empty()) {
      throw UsageError("audit needs either --spec or --target", "For example: --target aarch64 --glibc 2.17");
    }
    auto& policy = arguments.policy;
    std::optional<OpenStore> open;
    if (arguments.spec.empty()) {
      policy.target = audit::parse_any_target(arguments.target);
    } else {
      const auto spec = spec::load(arguments.spec);
      if (!spec.target)
        throw UsageError(arguments.spec + ": the spec has no target", "Add one, or use --target.");
      policy.target = *spec.target;
      open.emplace(globals);
      if (auto sysroot = build::build_sysroot(spec, open->store, open->downloads)) {
        policy.sysroot = {std::move(*sysroot), &open->store};
      }
    }
    if (!arguments.cpu.empty()) policy.target = audit::with_cpu(policy.target, arguments.cpu);
    if (!arguments.fpu.empty()) policy.target.fpu = arguments.fpu;
    if (!arguments.glibc.empty()) policy.target.glibc = arguments.glibc;
    const auto report =
        audit::audit_paths({arguments.paths.begin(), arguments.paths.end()}, policy, arguments.jobs);
    fmt::print("{}", arguments.json ? pretty(report.json()) : report.text(arguments.verbose));
    return report.passed() ? 0 : 1;
  };
}

}  // namespace rootsmith::cli
