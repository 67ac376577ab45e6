#include "yaml/overlay.hpp"

namespace rootsmith::yaml {
namespace {

void append_items(Value& list, const Value& more, const Shape& shape) {
  for (const auto& item : more.items) overlay(list.items.emplace_back(), item, shape.item());
}

}  // namespace

Value& entry_of(Value& map, const std::string& key) {
  auto* found = map.find(key);
  return found != nullptr ? *found : map.items.emplace_back(Value{.key = key});
}

void overlay_entries(Value& base, const Value& own, const Shape& shape) {
  for (const auto& field : shape.children) {
    if (!own[field.key] || own[field.key].kind == Value::Kind::null) continue;
    for (const auto& key : field.displaces) base.erase(key);
  }
  for (const auto& entry : own.items) {
    const auto* entry_shape = shape.child(entry.key);
    if (entry.kind == Value::Kind::null) {
      base.erase(entry.key);
    } else if (entry_shape != nullptr) {
      overlay(entry_of(base, entry.key), entry, *entry_shape);
    }
  }
  if (shape.type != Shape::Type::record) return;
  for (const auto& field : shape.children) {
    const auto& more = own[field.key + "+"];
    if (!more) continue;
    auto& list = entry_of(base, field.key);
    list.kind = Value::Kind::list;
    list.where = more.where;
    append_items(list, more, field);
  }
}

void overlay(Value& base, const Value& own, const Shape& shape) {
  base.kind = own.kind;
  base.where = own.where;
  base.text = own.text;
  base.file = own.file;
  if (own.kind == Value::Kind::map) {
    overlay_entries(base, own, shape);
  } else {
    base.items.clear();
    append_items(base, own, shape);
  }
}

}  // namespace rootsmith::yaml
