#pragma once

#include "spec/spec.hpp"
#include "target/system.hpp"

// The keys that name architectures. These throw UsageError.
namespace rootsmith::spec {

// Gives target.triple, builder, host and rootfs.arch their usual spelling.
void normalize_architectures(Value& root, const target::Table& targets);

target::Target read_target(const Value& section, const target::Table& targets);
const target::Architecture& read_builder(const Value& builder, const target::Table& targets);
target::Target read_host(const Value& host, const Spec& spec, const target::Table& targets);

// Reads target.systems. The oldest glibc and CPU among those systems become the target's, unless it names its
// own.
std::vector<target::System> read_systems(const Value& root, const target::Table& targets,
                                         target::Target& target);
// Whether toolchains can be made for that CPU. A name may mean a later one, which runs the port's programs.
bool has_level(const target::Architecture& architecture, const std::string& cpu);

// Returns the folders that `recipes`, `targets` or `systems` lists.
std::vector<fs::path> folders_in(const Value& list);

}  // namespace rootsmith::spec
