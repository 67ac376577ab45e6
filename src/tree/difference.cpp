#include "tree/difference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace rootsmith::tree {

std::vector<Difference> differences(const Tree& before, const Tree& after) {
  using Change = Difference::Change;
  std::vector<Difference> found;
  for (const auto& [path, old] : before.entries()) {
    const auto* now = after.find(path);
    if (now == nullptr) {
      found.push_back({path, Change::removed});
    } else if (now->kind != old.kind || now->content != old.content || now->target != old.target) {
      found.push_back({path, Change::content});
    } else if (*now != old) {
      found.push_back({path, Change::metadata});
    }
  }
  for (const auto& [path, entry] : after.entries()) {
    if (before.find(path) == nullptr) found.push_back({path, Change::added});
  }
  std::sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.path < b.path; });
  return found;
}

const char* name_of(Difference::Change change) {
  constexpr std::array names{"added", "removed", "content", "metadata"};
  return names.at(static_cast<std::size_t>(change));
}

std::string summarize_differences(const Tree& before, const Tree& after) {
  constexpr std::size_t most = 10;
  const auto found = differences(before, after);
  Strings lines;
  for (std::size_t i = 0; i < std::min(found.size(), most); ++i) {
    lines.push_back(fmt::format("    {:9}{}", name_of(found[i].change), found[i].path));
  }
  if (found.size() > most) lines.push_back(fmt::format("    and {} more", found.size() - most));
  return join(lines, "\n");
}

}  // namespace rootsmith::tree
