#include "yaml/suggest.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

namespace rootsmith::yaml {
namespace {

std::size_t edit_distance(std::string_view left, std::string_view right) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  std::vector<std::size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : left) {
    auto diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const auto replaced = diagonal + (lower(letter) == lower(right[i - 1]) ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string suggest(const std::string& word, const Strings& known) {
  std::string nearest;
  auto least = std::max<std::size_t>(2, word.size() / 3) + 1;
  for (const auto& candidate : known) {
    const auto distance = edit_distance(std::string_view(word).substr(0, 200), candidate);
    if (distance >= least) continue;
    least = distance;
    nearest = "Did you mean '" + candidate + "'? ";
  }
  return nearest + "Known: " + join(known, ", ") + ".";
}

}  // namespace rootsmith::yaml
