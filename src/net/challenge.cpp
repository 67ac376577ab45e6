#include "net/challenge.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace rootsmith::net {
namespace {

void skip_any_of(std::string_view& text, std::string_view letters) {
  text.remove_prefix(std::min(text.find_first_not_of(letters), text.size()));
}

std::string take_until(std::string_view& text, std::string_view ends) {
  std::string word(text.substr(0, text.find_first_of(ends)));
  text.remove_prefix(word.size());
  return word;
}

// In quotes, a backslash takes the next letter as it is.
std::string take_parameter_value(std::string_view& text) {
  if (!text.starts_with('"')) return take_until(text, ", \t");
  std::string value;
  std::size_t at = 1;
  for (; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] == '\\' && at + 1 < text.size()) ++at;
    value += text[at];
  }
  text.remove_prefix(std::min(at + 1, text.size()));
  return value;
}

}  // namespace

std::string challenge_parameter(const std::string& challenge, const std::string& name) {
  std::string scheme;
  for (std::string_view rest = challenge; !rest.empty();) {
    skip_any_of(rest, ", \t");
    const auto word = lower_case(take_until(rest, "=, \t"));
    skip_any_of(rest, " \t");
    if (!rest.starts_with('=')) {
      scheme = word;
      continue;
    }
    skip_any_of(rest, "= \t");
    auto value = take_parameter_value(rest);
    if (scheme == "bearer" && word == name) return value;
  }
  return "";
}

}  // namespace rootsmith::net
