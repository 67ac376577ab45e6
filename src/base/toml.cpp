#include "base/toml.hpp"

#include <fmt/format.h>

#include <sstream>

// Accept TOML 1.1, as Cargo does.
#define TOML_ENABLE_UNRELEASED_FEATURES 1
#include <toml++/toml.h>

#include "base/documents.hpp"
#include "base/error.hpp"

namespace rootsmith {

Json parse_toml(std::string_view text, const std::string& file) {
  try {
    const auto table = toml::parse(text);
    std::ostringstream json;
    json << toml::json_formatter(table);
    return parse_json(json.str());
  } catch (const toml::parse_error& error) {
    throw UsageError(
        fmt::format("{}:{}: this is not TOML: {}", file, error.source().begin.line, error.description()),
        "Correct it, or restore it from version control.");
  }
}

}  // namespace rootsmith
