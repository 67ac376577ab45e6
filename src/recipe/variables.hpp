#pragma once

#include <map>
#include <optional>

#include "yaml/value.hpp"

namespace rootsmith::recipe {

// Named lists of words, which a recipe's text takes in as @NAME@.
//
// With LANGUAGES = [c, c++] and FPU = []:
//   "lib@LANGUAGES@.a"     gives two words, "libc.a" and "libc++.a"
//   "-mfpu=@FPU@"          gives no word
//   "--for=@LANGUAGES:,@"  gives one word, "--for=c,c++"
// What a variable holds is never expanded again, so a spec's text stays text.
class Variables {
 public:
  Variables() = default;
  Variables(std::initializer_list<std::pair<const std::string, Strings>> words) : words_(words) {}

  bool contains(const std::string& name) const { return words_.contains(name); }
  Strings& operator[](const std::string& name) { return words_[name]; }
  const std::map<std::string, Strings>& all() const { return words_; }
  // Adds the variables of `other`, which win over ours.
  void update(const Variables& other);

  // These throw UsageError, at `where`, for a name that is not defined.
  const Strings& words(const std::string& name, const yaml::Location& where) const;
  Strings expand(const std::string& text, const yaml::Location& where) const;
  // Expands each item of a list.
  Strings expand(const yaml::Value& list) const;
  // For text that is one value: a path, or a whole file. A variable's words are joined by spaces.
  std::string fill(const std::string& text, const yaml::Location& where) const;
  std::string fill(const yaml::Value& value) const { return fill(value.text, value.where); }
  // Expands a map's keys and values. An entry whose value gives no word is left out.
  std::map<std::string, std::string> expand_map(const yaml::Value& map) const;

  bool operator==(const Variables&) const = default;

 private:
  Strings expand(std::string text, const yaml::Location& where, bool join_all) const;

  std::map<std::string, Strings> words_;
};

// No word for empty text.
inline Strings word_or_none(const std::string& text) { return text.empty() ? Strings() : Strings{text}; }

}  // namespace rootsmith::recipe
