#pragma once

#include <deque>

#include "base/text.hpp"
#include "cpu/decoder.hpp"

namespace rootsmith::cpu {

// Patterns that differ only in their value, written as "NAME=HEX NAME=HEX".
struct NamedOpcodes {
  std::uint32_t mask;
  // Added to each value.
  std::uint32_t base;
  Features needs;
  std::string_view names;
  bool guarded = false;
};

class OpcodeTable {
 public:
  explicit OpcodeTable(std::span<const NamedOpcodes> rows) : index_(patterns_of(rows, names_)) {}

  const Pattern* find(std::uint32_t word) const { return index_.find(word); }

 private:
  static std::vector<Pattern> patterns_of(std::span<const NamedOpcodes> rows,
                                          std::deque<std::string>& names) {
    std::vector<Pattern> patterns;
    for (const auto& row : rows) {
      for (const auto& item : split(row.names, ' ')) {
        const auto equals = item.find('=');
        const auto value = static_cast<std::uint32_t>(std::stoul(item.substr(equals + 1), nullptr, 16));
        const auto& name = names.emplace_back(replace_all(item.substr(0, equals), "_", " "));
        patterns.push_back({row.mask, row.base + value, row.needs, name.c_str(), row.guarded});
      }
    }
    return patterns;
  }

  std::deque<std::string> names_;
  PatternIndex index_;
};

}  // namespace rootsmith::cpu
