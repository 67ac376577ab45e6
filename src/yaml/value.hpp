#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "yaml/location.hpp"

namespace rootsmith::yaml {

// A YAML value that remembers where it was written. Scalars stay text, so 2.40 is never 2.4.
struct Value {
  // `blank` is a key with nothing after it, and `null` is the word.
  enum class Kind { blank, null, text, list, map };

  Kind kind = Kind::blank;
  // Set for the entries of a map. Their `where` is the place of the key.
  std::string key;
  Location where;
  std::string text;
  // The resolved path, if the schema says that the text names a file.
  fs::path file;
  std::vector<Value> items;

  const Value* find(std::string_view name) const;
  Value* find(std::string_view name);
  void erase(std::string_view name);
  // A blank value where there is no such key.
  const Value& operator[](std::string_view name) const;

  explicit operator bool() const { return kind != Kind::blank; }
  Strings texts() const;
  // A map's keys, in the order written.
  Strings keys() const;
  // The entries of a map, by key.
  std::map<std::string, std::string> text_map() const;
  bool flag_or(bool fallback) const { return *this ? text == "true" : fallback; }
  std::string text_or(const std::string& fallback) const { return *this ? text : fallback; }
};

// The one map that a file holds, with aliases and `<<` expanded. Throws UsageError.
Value read_yaml(const fs::path& file);
// Like read_yaml, for text in memory. `file` is the name that locations get.
Value parse_yaml(const std::string& source, const fs::path& file);

}  // namespace rootsmith::yaml
