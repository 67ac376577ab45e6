#include "base/secrets.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"

namespace rootsmith::secrets {
namespace {

constexpr std::string_view stand_in_start = "<rootsmith secret ";
// A shorter value would turn up in any log by chance.
constexpr std::size_t shortest_secret = 4;

struct Known {
  std::mutex mutex;
  std::set<std::string> values;
  std::map<std::string, std::string> by_stand_in;
};

Known& known() {
  static Known all;
  return all;
}

// A password such as "debian" is in every manifest by chance, so only distinctive values count as leaks.
bool is_distinctive(const std::string& value) {
  const auto is_plain = [](unsigned char c) { return std::islower(c) != 0 || c == '-'; };
  return value.size() >= 16 || (value.size() >= 8 && !std::ranges::all_of(value, is_plain));
}

}  // namespace

void remember(const std::string& value) {
  const std::lock_guard lock(known().mutex);
  if (value.size() >= shortest_secret) known().values.insert(value);
}

std::string withhold(const std::string& name, const std::string& owner, const std::string& value) {
  remember(value);
  auto stand_in = std::string(stand_in_start) + name + " of " + owner + ">";
  const std::lock_guard lock(known().mutex);
  known().by_stand_in[stand_in] = value;
  return stand_in;
}

bool has_stand_in(std::string_view text) { return text.find(stand_in_start) != text.npos; }

std::string revealed(std::string text, bool strictly) {
  for (auto at = text.find(stand_in_start); at != text.npos; at = text.find(stand_in_start, at)) {
    const auto stand_in = text.substr(at, text.find('>', at) - at + 1);
    const auto rest = stand_in.substr(std::min(stand_in.size(), stand_in_start.size()));
    const auto name = rest.substr(0, rest.find(' '));
    std::unique_lock lock(known().mutex);
    const auto found = known().by_stand_in.find(stand_in);
    const auto value = found != known().by_stand_in.end() ? found->second : environment(name);
    lock.unlock();
    if (!value && strictly) {
      throw UsageError("the build needs the secret " + name + ", which no manifest holds",
                       "Set the variable " + name + " to the value that the spec gave it.");
    }
    if (value) {
      remember(*value);
      text.replace(at, stand_in.size(), *value);
    }
    at += value ? value->size() : 1;
  }
  return text;
}

bool any_known() {
  const std::lock_guard lock(known().mutex);
  return !known().values.empty();
}

std::string hidden(std::string text) {
  const std::lock_guard lock(known().mutex);
  Strings values(known().values.begin(), known().values.end());
  // Replace the longest first, as one secret may contain another.
  std::ranges::sort(values, std::greater(), &std::string::size);
  for (const auto& value : values) text = replace_all(std::move(text), value, "***");
  return text;
}

void require_none_in(const std::string& text, const std::string& record) {
  const std::lock_guard lock(known().mutex);
  for (const auto& value : known().values) {
    if (!is_distinctive(value) || text.find(value) == text.npos) continue;
    throw UsageError(
        record + " would hold a secret, as the spec or a file that it names has it a second time",
        "Keep it only in its variable or its 'url', and use the variable in its place.");
  }
}

}  // namespace rootsmith::secrets
