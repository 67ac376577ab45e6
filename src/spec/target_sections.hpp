#pragma once

#include "spec/spec.hpp"
#include "target/table.hpp"

// The keys that name architectures. These throw UsageError.
namespace rootsmith::spec {

// Gives target.triple, host and rootfs.arch their usual spelling.
void normalize_architectures(Value& root, const target::Table& targets);

target::Target read_target(const Value& section, const target::Table& targets);
target::Target read_host(const Value& host, const std::optional<target::Target>& target,
                         const target::Table& targets);

}  // namespace rootsmith::spec
