#include "derive/declarations.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace rootsmith::derive {
namespace {

constexpr auto nowhere = std::string::npos;

bool is_in_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::vector<std::string_view> words_of(std::string_view code) {
  std::vector<std::string_view> words;
  for (auto start = code.begin(); (start = std::find_if(start, code.end(), is_in_word)) != code.end();) {
    const auto end = std::find_if_not(start, code.end(), is_in_word);
    words.emplace_back(start, end);
    start = end;
  }
  return words;
}

void blank(std::string& text, std::size_t start, std::size_t end) {
  for (auto at = start; at < std::min(end, text.size()); ++at) {
    if (text[at] != '\n') text[at] = ' ';
  }
}

// Two copies of a header with the same offsets. One has only its code, the other only its directives, and the
// rest is blank.
struct Layers {
  std::string code;
  std::string directives;
};

std::size_t end_of_directive(const std::string& text, std::size_t start) {
  auto end = text.find('\n', start);
  while (end != nowhere && text[end - 1] == '\\') end = text.find('\n', end + 1);
  return std::min(end, text.size());
}

Layers layers_of(std::string text) {
  for (auto start = text.find("/*"); start != nowhere; start = text.find("/*", start)) {
    const auto end = std::min(text.find("*/", start + 2), text.size());
    blank(text, start, end + 2);
  }
  Layers layers{text, std::string(text.size(), ' ')};
  for (auto start = text.find('#'); start != nowhere;) {
    const auto end = end_of_directive(text, start);
    layers.directives.replace(start, end - start, text, start, end - start);
    blank(layers.code, start, end);
    start = text.find('#', end);
  }
  return layers;
}

// A statement ends after its semicolon, or after the brace that closes a function's body.
std::size_t end_of_statement(const std::string& code, std::size_t at) {
  for (int depth = 0; (at = code.find_first_of("{};", at)) != nowhere; ++at) {
    if (code[at] != ';') depth += code[at] == '{' ? 1 : -1;
    if (depth <= 0) return at + 1;
  }
  return code.size();
}

bool declares_gone_function(std::string_view statement, const Names& gone) {
  const auto open = statement.find('(');
  if (open == nowhere || statement.ends_with('{') || statement.ends_with('}')) return false;
  const auto before = words_of(statement.substr(0, open));
  const auto within = words_of(statement.substr(open));
  if (within.empty()) return false;
  // Other headers' macros and templates name glibc's own __functions, which then fail at link time.
  const auto is_gone = [&](std::string_view name) { return !name.starts_with("__") && gone.contains(name); };
  if (before[0].starts_with("__MATHDECL")) return within.size() > 1 && is_gone(within[1]);
  if (before[0].starts_with("__MATHCALL") || before[0].starts_with("__LDBL_REDIR")) return is_gone(within[0]);
  if (before.back().starts_with("__REDIRECT")) return is_gone(within[0]);
  // A macro on a line of its own, such as __BEGIN_DECLS, is no part of what follows.
  const bool has_type =
      words_of(statement.substr(0, statement.find('\n'))).size() > 1 || before[0] == "extern";
  return has_type && before.size() > 1 && is_gone(before.back());
}

bool calls_gone_function(std::string_view word, const Names& gone) {
  constexpr std::string_view builtin = "__builtin_";
  return gone.contains(word.starts_with(builtin) && word.ends_with("_chk") ? word.substr(builtin.size())
                                                                           : word);
}

// An inline wrapper that calls a missing function can go. Callers then use the plain declaration in the main
// header.
bool inlines_gone_function(std::string_view statement, const Names& gone) {
  const bool is_wrapper =
      statement.starts_with("__fortify_function") || statement.starts_with("__extern_inline");
  return is_wrapper &&
         std::ranges::any_of(words_of(statement), [&](auto word) { return calls_gone_function(word, gone); });
}

void remove_statements(std::string& header, const Layers& layers, const Names& gone) {
  const auto& code = layers.code;
  for (std::size_t start = 1; start < code.size(); ++start) {
    if (code[start - 1] != '\n' || !is_in_word(code[start])) continue;
    // These declare a function again for a 64-bit long double, and have no semicolon.
    const bool redeclares = code.compare(start, 12, "__LDBL_REDIR") == 0;
    const auto end =
        redeclares ? std::min(code.find(')', start), code.size() - 1) + 1 : end_of_statement(code, start);
    const auto statement = std::string_view(code).substr(start, end - start);
    if (!declares_gone_function(statement, gone) && !inlines_gone_function(statement, gone)) continue;
    for (; start < end; ++start) {
      if (std::isspace(static_cast<unsigned char>(code[start])) == 0) header[start] = ' ';
    }
  }
}

// For compilers with no __builtin_va_arg_pack, printf and its kin are macros for their checked forms.
void remove_checking_macros(std::string& header, const std::string& directives, const Names& gone) {
  for (auto start = directives.find('#'); start != nowhere;) {
    const auto end = end_of_directive(header, start);
    const auto words = words_of(std::string_view(directives).substr(start, end - start));
    const auto is_gone_check = [&](auto word) {
      return word.ends_with("_chk") && calls_gone_function(word, gone);
    };
    if (!words.empty() && words[0] == "define" && std::ranges::any_of(words, is_gone_check))
      blank(header, start, end);
    start = directives.find('#', end);
  }
}

// Undoes a redirection to a name that is gone: __isoc99_sscanf becomes sscanf, and fcntl64 becomes fcntl.
std::string older_name(std::string_view name, const Names& gone) {
  if (!gone.contains(name)) return std::string(name);
  if (name == "fcntl64") return "fcntl";
  if (!name.starts_with("__isoc99_") && !name.starts_with("__isoc23_")) return std::string(name);
  const std::string plain(name.substr(9));
  return name.starts_with("__isoc23_") && name.ends_with("scanf") ? "__isoc99_" + plain : plain;
}

}  // namespace

std::string without_gone_names(std::string header, const Names& gone) {
  const auto layers = layers_of(header);
  remove_statements(header, layers, gone);
  remove_checking_macros(header, layers.directives, gone);
  std::string result;
  const char* copied = header.data();
  for (const auto word : words_of(header)) {
    result.append(copied, word.data()).append(older_name(word, gone));
    copied = word.data() + word.size();
  }
  return result.append(copied, std::as_const(header).data() + header.size());
}

}  // namespace rootsmith::derive
