#include "spec/credentials.hpp"

#include <fmt/format.h>

#include "base/pattern.hpp"
#include "base/secrets.hpp"
#include "net/url.hpp"

namespace rootsmith::spec {
namespace {

// False for a value that is plainly a switch, a number, a file, a placeholder or another variable. A key may
// start with a slash too, so a path must be one plain word, have a folder and no capitals, start with a plain
// folder, or have an extension.
bool may_be_secret(const std::string& value) {
  static const Pattern plain("^(.?.?.?|true|false|none|[0-9]{1,5})$");
  static const Pattern path(
      R"(^(/[a-z._-]+|(/[a-z0-9._-]*){2,}|(/[a-z._-]{2,}[0-9]{0,2}|/Users|\.\.?|~)/.*|/.*\.[a-z]{2,4})$)");
  static const Pattern placeholder(R"(^(\$[A-Z_][A-Z0-9_]*(/.*)?|\$[{(].*|<.*>)$)");
  return !plain.match(lower_case(value)) && !path.match(value) && !placeholder.match(value);
}

bool is_public_setting(const std::string& name, const std::string& value) {
  static const Pattern by_name("(^|_)PUB(LIC)?_(.*_)?(KEY|URL)$|(^|_)CACHE_KEY$|(TOKEN|PASSWORD)_CACHE(_|$)");
  static const Pattern of_signer("(GPG|PGP)_(.*_)?KEY$");
  static const Pattern fingerprints("^(0x)?[0-9A-Fa-f ]+$");
  return by_name.match(name) || (of_signer.match(name) && fingerprints.match(value));
}

bool is_secret_setting(const std::string& name, const std::string& value) {
  static const Pattern surely(
      "(TOKEN|PASSWORD|PASSWD|PASSPHRASE|SECRET|CREDENTIALS?|AUTHORIZATION|(API|ACCESS|PRIVATE|SIGNING)_?KEY)"
      "$|(^|_)SECRET_");
  // A name with one of these endings may or may not be a secret's: SORT_KEY=name is not, and nor is a public
  // key.
  static const Pattern perhaps("_(KEY|PASS|PWD|PAT|AUTH|JWT)$|(^|_)(TOKEN|PASSWORD)_");
  const auto word = replace_all(upper_case(name), "-", "_");
  static const Pattern is_word("^([a-z_-]{1,11}|.{1,5})$");
  return may_be_secret(value) &&
         (surely.match(word) ||
          (perhaps.match(word) && !is_public_setting(word, value) && !is_word.match(value)));
}

// The first group of each match.
Strings each_match(const Pattern& pattern, std::string text) {
  Strings found;
  for (Strings groups; !(groups = pattern.groups(text)).empty();) {
    found.push_back(groups[1]);
    text.erase(0, text.find(groups[0]) + groups[0].size());
  }
  return found;
}

// Finds the credentials in a text's addresses, headers, options and assignments.
Strings credentials_in(const std::string& text) {
  static const Pattern address("([a-zA-Z][a-zA-Z0-9+.-]*://[^][:space:]\"'<>]+)");
  static const Pattern setting(
      R"(([A-Za-z][A-Za-z0-9_-]*(=["']?|["']?: +["']?((Bearer|Basic|[Tt]oken) +)?)[^[:space:]"'&;]+))");
  static const Pattern option(R"re(--password +["']?([^-[:space:]"';][^[:space:]"';]*))re");
  static const Pattern login(R"re((curl|wget) [^;|&]*(-u|--user) +["']?[^:[:space:]]+:([^[:space:]"';]+))re");
  static const Pattern field(R"re("(password|token|secret)": *"([^"]+)")re");
  Strings found;
  for (const auto* pattern : {&option, &login, &field}) {
    if (const auto parts = pattern->groups(text); !parts.empty()) found.push_back(parts.back());
  }
  for (const auto& url : each_match(address, text)) append(found, net::credentials_of(url));
  for (const auto& pair : each_match(setting, text)) {
    const auto name = pair.substr(0, pair.find_first_of("=:\"'"));
    auto value = pair.substr(name.size() + 1);
    value.erase(0, value.find_last_of(" \"'") + 1);
    // "password: required" is prose.
    const bool is_header = name.find('-') != name.npos || lower_case(name) == "authorization";
    if (is_secret_setting(name, value) && (pair[name.size()] == '=' || is_header)) found.push_back(value);
  }
  // In a command, the shell fills in what starts with one of these.
  std::erase_if(found,
                [](const auto& value) { return !may_be_secret(value) || value.find_first_of("$<`") == 0; });
  return found;
}

Strings credentials_of_variable(const Value& variable) {
  auto found = credentials_in(variable.text);
  if (is_secret_setting(variable.key, variable.text)) found.push_back(variable.text);
  return found;
}

void withhold_variables(Value* variables, const std::string& owner) {
  if (variables == nullptr) return;
  for (auto& variable : variables->items) {
    const auto found = credentials_of_variable(variable);
    for (const auto& secret : found) {
      // A command may print a key line by line.
      for (const auto& line : split(secret, '\n')) secrets::remember(line.starts_with("-----") ? "" : line);
    }
    if (!found.empty()) variable.text = secrets::withhold(variable.key, owner, variable.text);
  }
}

// A list such as `cmd` gives an option and its value as two items. [app, --token, a] becomes "app --token=a".
std::string as_command_line(const Value& value) {
  static const Pattern long_option("^--[a-z-]+$");
  auto line = value.text;
  bool follows_option = false;
  for (const auto& item : value.items) {
    if (!item.key.empty()) break;
    line += (follows_option && !item.text.starts_with('-') ? "=" : " ") + item.text;
    follows_option = item.text != "--user" && long_option.match(item.text);
  }
  return line;
}

void refuse_credentials(const Value& value, const std::string& path) {
  if (value.key == "url") {
    std::ranges::for_each(net::credentials_of(value.text), secrets::remember);
    return;
  }
  const bool is_named = path.starts_with("image.env.") || path.starts_with("image.labels.");
  if (!(is_named ? credentials_of_variable(value) : credentials_in(as_command_line(value))).empty()) {
    const bool is_of_image = path.starts_with("image") || path.starts_with("rootfs");
    throw value.where.error(
        path + " holds a credential, which the manifest" + (is_of_image ? " and the image" : "") +
            " would publish",
        is_of_image
            ? "Give it to the container when that starts, as with 'docker run -e'."
            : "Put it in the 'env' of the release or the library, under a name that ends with _TOKEN.");
  }
  for (const auto& item : value.items)
    refuse_credentials(item, item.key.empty() ? path : path + (path.empty() ? "" : ".") + item.key);
}

}  // namespace

void withhold_credentials(Value& root) {
  const auto name = root["name"].text;
  if (auto* release = root.find("release")) withhold_variables(release->find("env"), name);
  if (auto* wheels = root.find("wheels")) withhold_variables(wheels->find("env"), name + ":wheels");
  if (auto* libraries = root.find("libraries")) {
    for (auto& library : libraries->items)
      withhold_variables(library.find("env"), fmt::format("{}/{}", name, library["name"].text));
  }
  refuse_credentials(root, "");
}

}  // namespace rootsmith::spec
