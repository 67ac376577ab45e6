#pragma once

#include "spec/spec.hpp"

// From valid values. These check the rules that span keys, and throw UsageError.
namespace rootsmith::spec {

Download read_download(const Value& value);
// `key` names the folder in the section.
Checkout read_checkout(const Value& section, const std::string& key, std::string place);
Repository read_repository(const Value& value);
PackageSet read_package_set(const Value& section, const target::Architecture& architecture);

// The file that a value names, which must not be a folder.
fs::path regular_file(const Value& value);

inline bool installs_nothing(const PackageSet& set) {
  return set.packages.empty() && set.files.empty() && !set.essential;
}

}  // namespace rootsmith::spec
