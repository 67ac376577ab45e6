#include "packages/deb/control.hpp"

#include <strings.h>

#include "base/text.hpp"
#include "packages/libsolv.hpp"

namespace rootsmith::packages::deb {
namespace {

// Where the line after the one at `start` begins.
std::size_t next_line(std::string_view text, std::size_t start) {
  const auto end = text.find('\n', start);
  return end == std::string_view::npos ? text.size() : end + 1;
}

}  // namespace

Stanza::Stanza(std::string_view text) {
  fields_.reserve(24);
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    end = next_line(text, start);
    while (end < text.size() && (text[end] == ' ' || text[end] == '\t')) end = next_line(text, end);
    if (const auto colon = text.find(':', start); colon < end) {
      fields_.emplace_back(text.substr(start, colon - start), text.substr(colon + 1, end - colon - 1));
    }
  }
}

std::string_view Stanza::operator[](std::string_view name) const {
  for (const auto& [key, value] : fields_) {
    if (key.size() == name.size() && ::strncasecmp(key.data(), name.data(), name.size()) == 0)
      return trim(value);
  }
  return {};
}

std::vector<std::string_view> split_stanzas(std::string_view text) {
  std::vector<std::string_view> stanzas;
  std::size_t start = 0;
  for (std::size_t line = 0, end = 0; line < text.size(); line = end) {
    end = next_line(text, line);
    if (text[line] > ' ' || !trim(text.substr(line, end - line)).empty()) continue;
    if (line > start) stanzas.push_back(text.substr(start, line - start));
    start = end;
  }
  if (start < text.size()) stanzas.push_back(text.substr(start));
  return stanzas;
}

int compare_versions(std::string_view left, std::string_view right) {
  static const auto pool = make_pool(DISTTYPE_DEB);
  return pool_evrcmp_str(pool.get(), std::string(left).c_str(), std::string(right).c_str(), EVRCMP_COMPARE);
}

bool relation_names(std::string_view relations, std::string_view name, std::string_view version) {
  for (const auto& item : split(relations, ',')) {
    const auto relation = trim(item);
    if (relation.substr(0, relation.find_first_of(" \t\n(:")) != name) continue;
    const auto open = relation.find('(');
    if (open == std::string_view::npos) return true;
    const auto condition = trim(relation.substr(open + 1, relation.find(')') - open - 1));
    const auto sign = condition.substr(0, condition.find_first_not_of("<=>"));
    const int order = compare_versions(version, trim(condition.substr(sign.size())));
    // A lone < or > is the old spelling of <= or >=.
    if (order == 0 ? sign != "<<" && sign != ">>" : sign.starts_with(order < 0 ? '<' : '>')) return true;
  }
  return false;
}

}  // namespace rootsmith::packages::deb
