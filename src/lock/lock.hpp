#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/download.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace rootsmith::lock {

enum class Format { deb, rpm, conda, source, oci };

// Convert to and from a lock's spelling. parse_format throws Error for an unknown name.
std::string_view name_of(Format format);
Format parse_format(std::string_view name);

struct Package {
  Format format = Format::deb;
  std::string name;
  std::string version;
  std::string architecture;
  // Empty unless the index states one.
  std::string license;
  Download download;
  // A security suite lists this file, or it is a source whose changelog names a CVE.
  bool is_security_update = false;

  bool operator==(const Package&) const = default;
};

struct Section {
  // The digest of what the spec asked for. If the spec now gives another, the section is stale.
  Digest request;
  // Sorted by name.
  std::vector<Package> packages;
  // The repositories that were solved against, sorted. A pin that has left its index is kept only while the
  // spec still names all of them.
  Strings origins;

  bool operator==(const Section&) const = default;
};

struct Lock {
  std::map<std::string, Section> sections;

  bool operator==(const Lock&) const = default;
};

// JSON, with one line for each package.
std::string serialize(const Lock& lock);
Lock parse(std::string_view text, const fs::path& name_for_errors);

}  // namespace rootsmith::lock
