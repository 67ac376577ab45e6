#include "explain/finding.hpp"

#include <fmt/format.h>

#include <map>

namespace rootsmith::explain {

std::string findings_text(const Findings& findings, const std::string& indent) {
  constexpr std::size_t most = 40;
  std::map<std::string, std::size_t> counts;
  std::string text;
  for (const auto& [kind, subject, details] : findings) {
    if (++counts[kind] > most) continue;
    text += fmt::format("{}{:12}{}\n", indent, kind, subject);
    for (const auto& detail : details) text += fmt::format("{}{:14}{}\n", indent, "", detail);
  }
  for (const auto& [kind, count] : counts) {
    if (count > most)
      text += fmt::format("{}{:12}and {} more; --json lists them all\n", indent, kind, count - most);
  }
  return text;
}

Json findings_json(const Findings& findings) {
  auto all = Json::array();
  for (const auto& [kind, subject, details] : findings)
    all.push_back({{"kind", kind}, {"subject", subject}, {"details", details}});
  return all;
}

}  // namespace rootsmith::explain
