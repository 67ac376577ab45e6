#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rootsmith {

using Strings = std::vector<std::string>;

inline std::string text_or_empty(const char* text) { return text != nullptr ? text : ""; }
std::string_view trim(std::string_view text);
// Leaves out empty pieces.
Strings split(std::string_view text, char separator);
std::string join(const Strings& pieces, std::string_view separator);
std::string replace_all(std::string text, std::string_view from, std::string_view to);
// Both change only ASCII letters.
std::string lower_case(std::string text);
std::string upper_case(std::string text);
void append(Strings& list, const Strings& more);

// Quotes any text so that a POSIX shell reads it as one word.
std::string shell_quote(std::string_view word);
std::string shell_join(const Strings& words);

// "1.5 MB"
std::string human_size(std::uint64_t bytes);
// Orders dotted versions by number: negative for 2.9 against 2.17.
int compare_versions(const std::string& left, const std::string& right);
// Prints each row on one line, with the columns padded to line up.
std::string format_table(const std::vector<Strings>& rows);

// An empty variable counts as unset.
std::optional<std::string> environment(const std::string& name);

}  // namespace rootsmith
