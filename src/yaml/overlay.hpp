#pragma once

#include "yaml/shape.hpp"
#include "yaml/value.hpp"

namespace rootsmith::yaml {

// Lays one valid file over another: maps merge, lists replace, `KEY+` appends and null removes.
void overlay(Value& base, const Value& own, const Shape& shape);
// As overlay, but `base` keeps its own place in messages.
void overlay_entries(Value& base, const Value& own, const Shape& shape);

// Returns the map's entry for the key, and adds a blank one if there is none.
Value& entry_of(Value& map, const std::string& key);

}  // namespace rootsmith::yaml
