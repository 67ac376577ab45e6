#pragma once

#include "yaml/shape.hpp"
#include "yaml/value.hpp"

// `path` is the value's place in messages, such as "gcc.languages".
namespace rootsmith::yaml {

// Checks one file's keys and values, gives them their usual spelling, and finds the files that they name.
// Throws UsageError.
void validate(Value& value, const Shape& shape, const std::string& path = {});

// Checks that no required key is missing, once all files are merged. Throws UsageError.
void check_complete(const Value& value, const Shape& shape, const std::string& path = {});

bool matches_pattern(const Shape& shape, const std::string& text);

}  // namespace rootsmith::yaml
