#include "attest/spdx_licences.hpp"

#include <set>

#include "base/files.hpp"
#include "base/pattern.hpp"

namespace rootsmith::attest {
namespace {

// Parentheses, "AND", "OR", and the names between them.
Strings licence_tokens(const std::string& text) {
  Strings tokens;
  bool in_name = false;
  for (const auto& word :
       split(replace_all(replace_all(replace_all(text, "(", " ( "), ")", " ) "), ",", " "), ' ')) {
    const auto lower = lower_case(word);
    const bool syntax = lower == "and" || lower == "or" || word == "(" || word == ")";
    if (!syntax && in_name) {
      tokens.back() += " " + word;
    } else {
      tokens.push_back(lower == "and" ? "AND" : lower == "or" ? "OR" : word);
    }
    in_name = !syntax;
  }
  return tokens;
}

bool is_licence_operator(const std::string& token) { return token == "AND" || token == "OR"; }

bool is_expression(const Strings& tokens) {
  int depth = 0;
  bool wants_operand = true;
  for (const auto& token : tokens) {
    depth += int{token == "("} - int{token == ")"};
    if (depth < 0 || wants_operand == (is_licence_operator(token) || token == ")")) return false;
    wants_operand = is_licence_operator(token) || token == "(";
  }
  return depth == 0 && !wants_operand;
}

}  // namespace

SpdxLicences::SpdxLicences()
    : table_(Json::parse(read_file(shipped_data() / "specs/common/licences.json"))) {}

std::optional<std::string> SpdxLicences::listed(const char* list, const std::string& name) const {
  for (const auto& known : table_[list]) {
    if (lower_case(known) == name) return known.get<std::string>();
  }
  return std::nullopt;
}

std::optional<std::string> SpdxLicences::identifier(const std::string& name) const {
  static const Pattern gnu("^(a?gpl|lgpl|gfdl)[-v]([0-9])(\\.[0-9])?(\\+)?$");
  if (const auto parts = gnu.groups(name); !parts.empty()) {
    return listed("identifiers", parts[1] + "-" + parts[2] + (parts[3].empty() ? ".0" : parts[3]) +
                                     (parts[4].empty() ? "-only" : "-or-later"));
  }
  return listed("identifiers", lower_case(table_["aliases"].value(name, name)));
}

std::string SpdxLicences::term(const std::string& name) {
  const auto lower = lower_case(name);
  const auto with = lower.find(" with ");
  if (const auto licence = identifier(lower.substr(0, with))) {
    if (with == lower.npos) return *licence;
    if (const auto exception = listed("exceptions", lower.substr(with + 6)))
      return *licence + " WITH " + *exception;
  }
  auto reference = "LicenseRef-" + replace_all(lower, "+", "-plus");
  std::ranges::replace_if(
      reference, [](unsigned char c) { return std::isalnum(c) == 0 && c != '.'; }, '-');
  references_.emplace(reference, name);
  return reference;
}

std::string SpdxLicences::convert(const std::string& text) {
  auto tokens = licence_tokens(text);
  if (!is_expression(tokens)) return term(text);
  for (auto& token : tokens) {
    if (!is_licence_operator(token) && token != "(" && token != ")") token = term(token);
  }
  return replace_all(replace_all(join(tokens, " "), "( ", "("), " )", ")");
}

std::string SpdxLicences::expression(const Strings& declared) {
  std::set<std::string> all;
  for (const auto& text : declared) {
    // In Debian's "A or B, and C" the comma binds less tightly than "or".
    for (const auto& part : split(replace_all(text, ", and ", "\n"), '\n')) all.insert(convert(part));
  }
  Strings parts;
  for (const auto& part : all)
    parts.push_back(all.size() > 1 && part.find(" OR ") != part.npos ? "(" + part + ")" : part);
  return parts.empty() ? "NOASSERTION" : join(parts, " AND ");
}

}  // namespace rootsmith::attest
