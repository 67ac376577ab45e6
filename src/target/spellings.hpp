#pragma once

#include "base/pattern.hpp"
#include "yaml/value.hpp"

namespace rootsmith::target {

// A list of a names.yaml: patterns for what other tools write, each with what it stands for.
class Spellings {
 public:
  explicit Spellings(const yaml::Value& rows);

  // Applies each matching row in turn, and returns their values by key. "to" holds the final name.
  std::map<std::string, std::string> apply(const std::string& name) const;

 private:
  std::vector<std::pair<Pattern, std::map<std::string, std::string>>> rows_;
};

}  // namespace rootsmith::target
