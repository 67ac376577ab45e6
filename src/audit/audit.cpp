#include "audit/audit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "audit/file_audit.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "target/table.hpp"

namespace rootsmith::audit {
namespace {

// An audit takes several times a file's size in memory, so files above this size take turns.
constexpr std::uint64_t large_file = 16 << 20;

void require_version(const std::string& version, const char* of, const char* example) {
  const auto parts = split(version, '.');
  const bool is_valid = version.find_first_not_of("0123456789.") == std::string::npos && parts.size() >= 2 &&
                        join(parts, ".") == version;
  if (version.empty() || is_valid) return;
  throw UsageError(fmt::format("'{}' is not a version of {}", version, of),
                   fmt::format("Write it as {}.", example));
}

std::string kernel_of_headers(const Sysroot& sysroot) {
  const auto* header = sysroot.tree.follow("usr/include/linux/version.h");
  if (header == nullptr || header->kind != tree::Kind::file) return {};
  const auto text = sysroot.contents->read_text(header->content.digest);
  constexpr std::string_view macro = "LINUX_VERSION_CODE";
  const auto at = text.find(macro);
  const auto code = at == std::string::npos ? 0 : std::strtoul(text.c_str() + at + macro.size(), nullptr, 10);
  return code == 0 ? "" : fmt::format("{}.{}.{}", code >> 16, code >> 8 & 255, code & 255);
}

Strings limits_of(const Standard& standard) {
  const auto& policy = standard.policy;
  if (policy.target.architecture == nullptr) return {"Only the headers of Mach-O files are checked."};
  Strings notes;
  if (standard.family == nullptr)
    notes.push_back(fmt::format("There is no instruction check for {}.", policy.target.architecture->name));
  if (!policy.sysroot && policy.target.glibc.empty())
    notes.emplace_back("No glibc version was given, so any passes.");
  return notes;
}

// The reports of each input.
std::vector<std::vector<FileReport>> audit_inputs(std::span<const Input> inputs, const Policy& policy,
                                                  unsigned threads, Strings& notes) {
  const auto& target = policy.target;
  require_version(target.glibc, "glibc", "2.17");
  require_version(policy.kernel, "Linux", "3.10");
  const std::uint16_t machine = target.architecture != nullptr ? target.architecture->elf_machine : 0;
  std::optional<Input> sysroot;
  if (policy.sysroot) sysroot.emplace(policy.sysroot->tree, *policy.sysroot->contents);
  const Libraries libraries(inputs, sysroot ? &*sysroot : nullptr, machine);
  Standard standard{policy, libraries, policy.any_cpu ? nullptr : cpu::family_of(machine)};
  if (standard.family != nullptr)
    standard.features = cpu::features_of(*standard.family, target.cpu, target.fpu);
  standard.kernel = policy.kernel.empty() && sysroot ? kernel_of_headers(*policy.sysroot) : policy.kernel;
  notes = limits_of(standard);

  std::vector<Location> files;
  // The first batch is all the large files, and each other file is a batch of its own.
  std::vector<std::vector<std::size_t>> batches(1);
  for (const auto& input : inputs) {
    for (const auto& [path, entry] : input.tree().entries()) {
      if (entry.kind != tree::Kind::file) continue;
      (entry.content.size > large_file ? batches.front() : batches.emplace_back()).push_back(files.size());
      files.push_back({&input, path});
    }
  }
  std::vector<std::vector<FileReport>> by_file(files.size()), by_input(inputs.size());
  parallel_for(batches.size(), threads, [&](std::size_t batch) {
    for (const auto i : batches[batch]) by_file[i] = audit_file(files[i], standard);
  });
  for (std::size_t i = 0; i < files.size(); ++i) {
    std::ranges::move(by_file[i], std::back_inserter(by_input[files[i].input - inputs.data()]));
  }
  return by_input;
}

}  // namespace

std::string rules_digest() {
  return
#include "audit_rules_digest.inc"
      ;
}

target::Target with_cpu(target::Target target, const std::string& cpu) {
  target.cpu = cpu;
  if (!target.fpu.empty()) target.fpu = target::Table::shipped().parse(cpu < "armv7" ? "armv6" : "armv7").fpu;
  return target;
}

Report audit_tree(const tree::Tree& tree, const tree::Contents& contents, const Policy& policy,
                  unsigned threads) {
  const Input input(tree, contents);
  Report report{policy.target};
  report.files = std::move(audit_inputs({&input, 1}, policy, threads, report.notes)[0]);
  return report;
}

Report audit_paths(const std::vector<fs::path>& paths, const Policy& policy, unsigned threads) {
  Report report{policy.target};
  std::vector<Input> inputs;
  std::vector<fs::path> opened;
  for (const auto& path : paths) {
    try {
      inputs.emplace_back(path);
      opened.push_back(path);
    } catch (const UsageError&) {
      throw;
    } catch (const Error& error) {
      mark_unreadable(report.files.emplace_back(FileReport{path.string()}),
                      replace_all(error.what(), path.string() + ": ", ""),
                      "Name a whole binary, static archive or tarball, or a folder.");
    }
  }
  auto by_input = audit_inputs(inputs, policy, threads, report.notes);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    // A pipeline that audits the wrong folder must not pass.
    if (by_input[i].empty()) {
      mark_unreadable(by_input[i].emplace_back(FileReport{opened[i].string()}),
                      "it holds no program, library or object",
                      "Check the path. Archives within a folder or a tarball are not unpacked.");
    }
    std::ranges::move(by_input[i], std::back_inserter(report.files));
  }
  return report;
}

}  // namespace rootsmith::audit
