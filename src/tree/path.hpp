#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"

namespace rootsmith::tree {

// "./usr//lib/" and "/usr/lib" become "usr/lib"; the root is "". Throws for "..".
std::string normalize(std::string_view path);
std::string parent_of(std::string_view path);
std::string name_of(std::string_view path);
std::string join_path(std::string_view directory, std::string_view name);
// What a link at `link` must hold to reach `target`.
std::string relative_target(const std::string& link, const std::string& target);

// The pattern that matches just this path, and what is below it.
std::string as_pattern(const std::string& path);

// `*` and `?` stay within a name, `**` spans folders. A pattern that matches a directory
// also matches all below it; "doc/**" matches what is in doc, and not doc itself.
class Patterns {
 public:
  explicit Patterns(const Strings& patterns);
  bool match(std::string_view path) const;

 private:
  std::vector<Strings> patterns_;
};

}  // namespace rootsmith::tree
