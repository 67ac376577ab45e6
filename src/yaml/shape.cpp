#include "yaml/shape.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace rootsmith::yaml {

const Shape* Shape::child(std::string_view name) const {
  if (type == Type::map) return &item();
  const auto found = std::ranges::find(children, name, &Shape::key);
  return found == children.end() ? nullptr : &*found;
}

namespace shapes {

Shape flag() { return {.type = Shape::Type::boolean}; }
Shape number() { return {.type = Shape::Type::number}; }

Shape format_version() {
  return normalized(number(), [](const std::string& given) {
    if (given != "1") throw UsageError("only version 1 is known", "A later one needs a newer rootsmith.");
    return given;
  });
}

Shape text(std::string pattern, std::string expected) {
  return {.pattern = std::move(pattern), .expected = std::move(expected)};
}

Shape one_of(Strings choices) { return {.choices = std::move(choices)}; }

Shape numeric(Shape shape) {
  shape.numeric = true;
  return shape;
}

Shape normalized(Shape shape, std::string (*normalize)(const std::string&)) {
  shape.normalize = normalize;
  return shape;
}

Shape list_of(Shape item) { return {.type = Shape::Type::list, .children = {std::move(item)}}; }

Shape words() { return list_of(numeric(text())); }

Shape one_or_list_of(Shape item) {
  auto list = list_of(std::move(item));
  list.lone_item = true;
  return list;
}

Shape map_of(Shape item, std::string key_pattern, std::string expected) {
  auto map = text(std::move(key_pattern), std::move(expected));
  map.type = Shape::Type::map;
  map.children.push_back(std::move(item));
  return map;
}

Shape record(std::vector<Shape> fields) {
  return {.type = Shape::Type::record, .children = std::move(fields)};
}

Shape with_fields(Shape record, std::vector<Shape> more) {
  for (auto& added : more) record.children.push_back(std::move(added));
  return record;
}

Shape or_just(std::string key, Shape record) {
  record.short_key = std::move(key);
  return record;
}

Shape field(std::string key, Shape shape, std::string help, Strings displaces) {
  shape.key = std::move(key);
  shape.help = std::move(help);
  shape.displaces = std::move(displaces);
  return shape;
}

Shape required(std::string key, Shape shape, std::string help, Strings displaces) {
  shape.required = true;
  return field(std::move(key), std::move(shape), std::move(help), std::move(displaces));
}

}  // namespace shapes
}  // namespace rootsmith::yaml
