#pragma once

#include "base/files.hpp"
#include "base/json.hpp"

// JSON that comes from outside. docs/formats.md has these limits.
namespace rootsmith {

// Like read_file, but refuses a file of more than 256 MiB.
std::string read_document(const fs::path& file);

// As Json::parse, but throws Error for text that nests more than 100 deep, as copying such a value would
// overflow the stack.
Json parse_json(std::string_view text);
// Like parse_json, but returns a value for which is_discarded() is true instead of throwing.
Json try_parse_json(std::string_view text);

}  // namespace rootsmith
