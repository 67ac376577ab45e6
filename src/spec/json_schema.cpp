#include "spec/print.hpp"
#include "spec/schema.hpp"

namespace rootsmith::spec {
namespace {

// `merged` is false inside a list, whose items inherit nothing and so must be whole.
Json describe_shape(const Shape& shape, bool merged);

Json describe_text(const Shape& shape) {
  Json json{{"type", Json::array({"string"})}};
  if (shape.numeric) json["type"].push_back("number");
  if (shape.numeric && shape.pattern.empty()) json["type"].push_back("boolean");
  if (!shape.pattern.empty()) json["pattern"] = shape.pattern;
  if (!shape.choices.empty()) json["enum"] = shape.choices;
  return json;
}

Json describe_list(const Shape& shape) {
  const auto item = describe_shape(shape.item(), false);
  // Each keyword holds only for its own type, so one schema can stand for the item and for the list.
  auto json = shape.lone_item ? item : Json::object();
  json["type"].push_back("array");
  json["items"] = item;
  return json;
}

Json or_null(Json json) {
  json["type"].push_back("null");
  if (json.contains("enum")) json["enum"].push_back(nullptr);
  return json;
}

Json describe_record(const Shape& shape, bool merged) {
  Json json{{"type", Json::array({"object"})}, {"additionalProperties", false}};
  if (!shape.short_key.empty()) json["type"].push_back("string");
  for (const auto& field : shape.children) {
    const bool needed = field.required && !merged;
    if (shape.partial && !needed) {
      json["properties"][field.key] = {{"$ref", "#/properties/" + field.key}};
      if (field.appendable())
        json["properties"][field.key + "+"] = {{"$ref", "#/properties/" + field.key + "+"}};
      continue;
    }
    auto described = describe_shape(field, merged);
    described["description"] = field.help;
    json["properties"][field.key] = needed ? described : or_null(described);
    if (needed) json["required"].push_back(field.key);
    if (field.appendable()) {
      described["description"] = "Appends to the inherited " + field.key;
      json["properties"][field.key + "+"] = described;
    }
  }
  return json;
}

Json describe_shape(const Shape& shape, bool merged) {
  switch (shape.type) {
    case Shape::Type::boolean:
      return {{"type", Json::array({"boolean"})}};
    case Shape::Type::number:
      return {{"type", Json::array({"integer"})}, {"minimum", 0}};
    case Shape::Type::list:
      return describe_list(shape);
    case Shape::Type::map:
      return {{"type", Json::array({"object"})},
              {"propertyNames", {{"pattern", shape.pattern}}},
              {"additionalProperties", or_null(describe_shape(shape.item(), merged))}};
    case Shape::Type::record:
      return describe_record(shape, merged);
    default:
      return describe_text(shape);
  }
}

}  // namespace

Json json_schema() {
  auto json = describe_shape(spec_schema(), true);
  json["$schema"] = "http://json-schema.org/draft-07/schema#";
  json["title"] = "rootsmith spec, schema 1";
  return json;
}

}  // namespace rootsmith::spec
