#pragma once

#include "audit/rules/rules.hpp"
#include "yaml/value.hpp"

// Whether a package's binaries keep what the package says of them.
namespace rootsmith::audit {

// systems/common/packages.yaml
const yaml::Value& package_knowledge();

// One of Package::platforms.
struct PackagePlatform {
  std::string name;
  // Null where it names no machine that is known.
  const target::Architecture* architecture = nullptr;
  // It is for every machine, or for a system that runs no ELF file.
  bool has_no_elf = false;
  // What a tag such as manylinux_2_17_x86_64 promises.
  std::optional<target::System> system;
};

std::vector<PackagePlatform> platforms_of(const Package& package);
// Those of a wheel's tags, each once and the oldest first.
std::vector<target::System> promised_systems(const Package& wheel);
// A policy that judges by one promised system alone, with the allowances of `asked`.
Policy policy_for_tag(const Policy& asked, const target::System& system);

// Whether a file is for another machine than its package, in a place that is meant for such files.
bool is_kept_for_others(const elf::File& file, const Location& location);
// In each of these, `files` are all of one package.
void check_package_machine(std::span<AuditedFile* const> files, const Package& package);
// Whether the oldest versions that it depends on have the symbol versions that its files need.
void check_package_needs(std::span<AuditedFile* const> files, const Package& package);
// Whether each system has the versions that the package asks for. Call it after check_linking.
void check_installable(std::span<AuditedFile* const> files, const Package& package, const Panel& panel,
                       bool is_survey);

// The libraries that these files need, and that their packages' dependencies may bring.
Strings brought_libraries(std::span<AuditedFile* const> files, std::span<const Input* const> inputs);

}  // namespace rootsmith::audit
