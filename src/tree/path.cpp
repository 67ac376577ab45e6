#include "tree/path.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <filesystem>
#include <span>

#include "base/error.hpp"

namespace rootsmith::tree {
namespace {

Strings names_in(std::string_view path) {
  auto names = split(path, '/');
  std::erase(names, ".");
  return names;
}

bool match_names(std::span<const std::string> pattern, std::span<const std::string> names) {
  if (pattern.empty()) return true;
  if (names.empty()) return false;
  if (pattern[0] == "**")
    return match_names(pattern.subspan(1), names) || match_names(pattern, names.subspan(1));
  return ::fnmatch(pattern[0].c_str(), names[0].c_str(), 0) == 0 &&
         match_names(pattern.subspan(1), names.subspan(1));
}

}  // namespace

std::string normalize(std::string_view path) {
  const auto names = names_in(path);
  if (std::find(names.begin(), names.end(), "..") != names.end()) {
    throw Error(fmt::format("the path '{}' leaves its tree", path), "A path may not hold '..'.");
  }
  return join(names, "/");
}

std::string parent_of(std::string_view path) {
  const auto slash = path.rfind('/');
  return std::string(path.substr(0, slash == std::string_view::npos ? 0 : slash));
}

std::string name_of(std::string_view path) { return std::string(path.substr(path.rfind('/') + 1)); }

std::string join_path(std::string_view directory, std::string_view name) {
  std::string path(directory);
  if (!directory.empty() && !name.empty()) path += '/';
  return path.append(name);
}

std::string relative_target(const std::string& link, const std::string& target) {
  return std::filesystem::path("/" + target).lexically_relative("/" + parent_of(link)).string();
}

std::string as_pattern(const std::string& path) {
  auto pattern = path;
  for (const std::string special : {"\\", "*", "?", "["})
    pattern = replace_all(pattern, special, "\\" + special);
  return pattern;
}

Patterns::Patterns(const Strings& patterns) {
  const auto both_span = [](const auto& left, const auto& right) { return left == "**" && right == "**"; };
  for (const auto& pattern : patterns) {
    auto& names = patterns_.emplace_back(names_in(pattern));
    // Several "**" in a row match no more than one does, and would take exponential time.
    names.erase(std::unique(names.begin(), names.end(), both_span), names.end());
  }
}

bool Patterns::match(std::string_view path) const {
  if (patterns_.empty()) return false;
  const auto names = split(path, '/');
  return std::any_of(patterns_.begin(), patterns_.end(),
                     [&](const Strings& pattern) { return match_names(pattern, names); });
}

}  // namespace rootsmith::tree
