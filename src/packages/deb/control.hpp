#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rootsmith::packages::deb {

// One paragraph of a Debian control file or index. It points into the text that it was made from.
class Stanza {
 public:
  explicit Stanza(std::string_view text);

  // Trimmed, with its continuation lines. Empty if absent. Case does not count in the name.
  std::string_view operator[](std::string_view name) const;

 private:
  std::vector<std::pair<std::string_view, std::string_view>> fields_;
};

std::vector<std::string_view> split_stanzas(std::string_view text);

// In dpkg's order: negative if `left` is older.
int compare_versions(std::string_view left, std::string_view right);

// Whether a field such as "a (<< 2), b" names this package at this version.
bool relation_names(std::string_view relations, std::string_view name, std::string_view version);

}  // namespace rootsmith::packages::deb
