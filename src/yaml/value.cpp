#include "yaml/value.hpp"

#include <algorithm>

namespace rootsmith::yaml {

const Value* Value::find(std::string_view name) const {
  const auto found = std::ranges::find(items, name, &Value::key);
  return found == items.end() ? nullptr : &*found;
}

Value* Value::find(std::string_view name) { return const_cast<Value*>(std::as_const(*this).find(name)); }

void Value::erase(std::string_view name) {
  std::erase_if(items, [&](const Value& item) { return item.key == name; });
}

const Value& Value::operator[](std::string_view name) const {
  static const Value blank;
  const auto* found = find(name);
  return found == nullptr ? blank : *found;
}

std::map<std::string, std::string> Value::text_map() const {
  std::map<std::string, std::string> all;
  for (const auto& item : items) all[item.key] = item.text;
  return all;
}

Strings Value::keys() const {
  Strings all;
  for (const auto& item : items) all.push_back(item.key);
  return all;
}

Strings Value::texts() const {
  Strings all;
  for (const auto& item : items) all.push_back(item.text);
  return all;
}

}  // namespace rootsmith::yaml
