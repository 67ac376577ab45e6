#pragma once

#include "spec/spec.hpp"
#include "spec/value.hpp"

// From valid values. These check the rules that span keys, and throw UsageError.
namespace rootsmith::spec {

Download read_download(const Value& value);
// From the `source` and `patches` of a section.
Source read_own_source(const Value& section);
Repository read_repository(const Value& value);
PackageSet read_package_set(const Value& section, const target::Architecture& architecture);

// The file that a value names, which must not be a folder.
fs::path regular_file(const Value& value);

}  // namespace rootsmith::spec
