#include "spec/requirements.hpp"

#include "base/pattern.hpp"

namespace rootsmith::spec {
namespace {

bool compares(const std::string& left, const std::string& sign, const std::string& right) {
  static const Pattern version("^[0-9]+(\\.[0-9]+)*$");
  if (sign == "in") return right.find(left) != std::string::npos;
  if (right.ends_with(".*"))
    return (left + ".").starts_with(right.substr(0, right.size() - 1)) == (sign == "==");
  const int order =
      version.match(left) && version.match(right) ? compare_versions(left, right) : left.compare(right);
  if (sign == "~=") return order >= 0 && left.starts_with(right.substr(0, right.rfind('.') + 1));
  if (sign == "!=") return order != 0;
  return order == 0 ? sign.ends_with('=') : sign[0] == (order < 0 ? '<' : '>');
}

// A recursive descent over text such as: python_version < "3.11" and (os_name == "posix" or ...)
class Marker {
 public:
  Marker(std::string text, const Markers& values) : rest_(std::move(text)), values_(values) {}

  bool holds() {
    const bool result = any(0);
    if (!trim(rest_).empty()) throw unreadable();
    return result;
  }

 private:
  static UsageError unreadable() {
    return UsageError("its marker cannot be read", "Correct what follows the ';'.");
  }

  // Empty if the text does not go on so.
  std::string take(const std::string& expression) {
    const auto found = Pattern("^[[:space:]]*(" + expression + ")").groups(rest_);
    if (found.empty()) return "";
    rest_.erase(0, found[0].size());
    return found[1];
  }

  bool any(int depth) {
    bool result = all(depth);
    while (!take("or").empty()) result = all(depth) || result;
    return result;
  }

  bool all(int depth) {
    bool result = one(depth);
    while (!take("and").empty()) result = one(depth) && result;
    return result;
  }

  bool one(int depth) {
    constexpr int deepest = 100;
    if (!take("\\(").empty()) {
      const bool result = depth < deepest && any(depth + 1);
      if (take("\\)").empty()) throw unreadable();
      return result;
    }
    const auto left = operand();
    const bool is_negated = !take("not[[:space:]]").empty();
    const auto sign = take("[=!<>~]==?|[<>]|in");
    if (sign.empty()) throw unreadable();
    return compares(left, sign, operand()) != is_negated;
  }

  std::string operand() {
    if (const auto quoted = take("\"[^\"]*\"|'[^']*'"); !quoted.empty())
      return quoted.substr(1, quoted.size() - 2);
    const auto value = values_.find(take("[a-z_]+"));
    if (value == values_.end()) throw unreadable();
    return value->second;
  }

  std::string rest_;
  const Markers& values_;
};

}  // namespace

std::optional<Requirement> parse_requirement(const std::string& text, const Markers& markers) {
  static const Pattern form(
      "^([A-Za-z0-9][A-Za-z0-9._-]*)(\\[[^]]*\\])?\\(?(([=!<>~]=|[<>])[0-9][A-Za-z0-9.*+!,=<>~-]*)?\\)?$");
  const auto end = text.find(';');
  if (end != std::string::npos && !Marker(text.substr(end + 1), markers).holds()) return std::nullopt;
  const auto parts = form.groups(replace_all(replace_all(text.substr(0, end), " ", ""), "\t", ""));
  if (parts.empty() && text.find('@') < end)
    throw UsageError("it names an address, and only conda-forge's packages can be locked",
                     "Give a name instead, under wheels.requires.");
  if (parts.empty())
    throw UsageError("it is not a package's name with its versions", "For example: cython>=3");
  return Requirement{replace_all(lower_case(parts[1]), "_", "-"), join(split(parts[3], ','), ",")};
}

}  // namespace rootsmith::spec
