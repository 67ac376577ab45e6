#include "target/spellings.hpp"

namespace rootsmith::target {
namespace {

std::string with_groups(const std::string& text, const Strings& groups) {
  std::string filled;
  for (std::size_t i = 0; i < text.size(); ++i)
    filled += text[i] == '$' ? groups.at(static_cast<std::size_t>(text[++i] - '0')) : text.substr(i, 1);
  return filled;
}

}  // namespace

Spellings::Spellings(const yaml::Value& rows) {
  for (const auto& row : rows.items) {
    auto values = row.text_map();
    values.erase("from");
    rows_.emplace_back(Pattern(row["from"].text), std::move(values));
  }
}

std::map<std::string, std::string> Spellings::apply(const std::string& name) const {
  std::map<std::string, std::string> found{{"to", name}};
  for (const auto& [pattern, values] : rows_) {
    // A row that shortens the name may fit again, as for bookworm-20240110-slim.
    for (auto size = std::string::npos; found["to"].size() < size;) {
      size = found["to"].size();
      const auto groups = pattern.groups(found["to"]);
      if (groups.empty()) break;
      for (const auto& [key, value] : values) found[key] = with_groups(value, groups);
    }
  }
  return found;
}

}  // namespace rootsmith::target
