#include "base/documents.hpp"

#include "base/error.hpp"

namespace rootsmith {
namespace {

constexpr std::uintmax_t largest_document = 256 << 20;
constexpr int deepest_json = 100;

bool nests_too_deep(std::string_view text) {
  int depth = 0;
  bool in_quotes = false;
  for (std::size_t at = 0; at < text.size() && depth <= deepest_json; ++at) {
    const char letter = text[at];
    if (letter == '\\') ++at;
    if (letter == '"') in_quotes = !in_quotes;
    if (!in_quotes) depth += int{letter == '[' || letter == '{'} - int{letter == ']' || letter == '}'};
  }
  return depth > deepest_json;
}

}  // namespace

std::string read_document(const fs::path& file) {
  std::error_code unknown;
  if (fs::file_size(file, unknown) > largest_document && !unknown)
    throw UsageError(file.string() + ": the file is over 256 MiB", "Check that it is the one you mean.");
  return read_file(file);
}

Json parse_json(std::string_view text) {
  if (nests_too_deep(text)) throw Error("it nests more than 100 deep");
  return Json::parse(text);
}

Json try_parse_json(std::string_view text) {
  return Json::parse(nests_too_deep(text) ? "" : text, nullptr, false);
}

}  // namespace rootsmith
