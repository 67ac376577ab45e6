#pragma once

#include "base/json.hpp"
#include "spec/yaml_names.hpp"

namespace rootsmith::spec {

// A merged spec in its own shape, with paths as a spec in `folder` would write them.
Json to_json(const Value& root, const fs::path& folder);

// Spec::document as YAML that loads to the same spec, with keys in the schema's order.
std::string to_yaml(const Json& document);

// The spec's schema for editors: specs/schema.json.
Json json_schema();

}  // namespace rootsmith::spec
