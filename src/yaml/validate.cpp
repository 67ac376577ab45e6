#include "yaml/validate.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "base/pattern.hpp"
#include "yaml/suggest.hpp"

namespace rootsmith::yaml {
namespace {

std::string below(const std::string& path, const std::string& key) {
  return path.empty() ? key : path + "." + key;
}

[[noreturn]] void refuse_value(const Value& value, const std::string& path, const std::string& expected,
                               const std::string& remedy = {}) {
  // An address may hold a password.
  const bool shown = value.kind == Value::Kind::text && value.text.find("://") == std::string::npos &&
                     value.text.find('@') == std::string::npos;
  throw value.where.error(
      fmt::format("{} must be {}{}", path, expected, shown ? ", not '" + value.text + "'" : ""), remedy);
}

std::string canonical_number(const Value& value, const std::string& path) {
  std::uint32_t number = 0;
  const auto* end = value.text.data() + value.text.size();
  const auto [stop, error] = std::from_chars(value.text.data(), end, number);
  if (error != std::errc() || stop != end) refuse_value(value, path, "a whole number from 0 to 4294967295");
  return std::to_string(number);
}

// The schema's helpers throw errors without a file and line, so this adds the value's.
template <typename Work>
auto at_place(const Value& value, const std::string& path, const Work& work) {
  try {
    return work();
  } catch (const UsageError& error) {
    throw value.where.error(path + ": " + error.what(), error.remedy());
  }
}

void validate_scalar(Value& value, const Shape& shape, const std::string& path) {
  if (value.kind != Value::Kind::text) {
    refuse_value(value, path, "a single value",
                 "Put text that holds ': ' or begins with '[' or '{' in quotes.");
  }
  const auto folder = fs::absolute(value.where.file).parent_path();
  if (shape.type == Shape::Type::boolean) {
    bool flag = false;
    if (!YAML::convert<bool>::decode(YAML::Node(value.text), flag))
      refuse_value(value, path, "true or false");
    value.text = flag ? "true" : "false";
  } else if (shape.type == Shape::Type::number) {
    value.text = canonical_number(value, path);
  } else if (shape.locate != nullptr) {
    value.file = at_place(value, path, [&] { return shape.locate(value.text, folder); });
  } else if (!shape.choices.empty() && std::ranges::count(shape.choices, value.text) == 0) {
    throw value.where.error(fmt::format("{} cannot be '{}'", path, value.text),
                            suggest(value.text, shape.choices));
  } else if (!matches_pattern(shape, value.text)) {
    refuse_value(value, path, shape.expected);
  }
  if (shape.normalize != nullptr)
    value.text = at_place(value, path, [&] { return shape.normalize(value.text); });
}

void validate_list(Value& value, const Shape& shape, const std::string& path) {
  if (value.kind != Value::Kind::list) {
    if (!shape.lone_item) refuse_value(value, path, "a list", "Write it as [a, b], or as '- a' lines.");
    value = {.kind = Value::Kind::list, .key = value.key, .where = value.where, .items = {value}};
  }
  for (auto& item : value.items) {
    if (!item || item.kind == Value::Kind::null) {
      throw value.where.error(path + " has an empty item", "Remove it, or put it in quotes.");
    }
    validate(item, shape.item(), path);
    // A list's items inherit nothing, so each must be complete even in a file that others extend.
    check_complete(item, shape.item(), path);
  }
}

const Shape& shape_of_entry(const Value& entry, const Shape& parent, const std::string& path) {
  if (!matches_pattern(parent, entry.key)) {
    throw entry.where.error(fmt::format("{}: '{}' is not {}", path, entry.key, parent.expected));
  }
  if (const auto* shape = parent.child(entry.key)) return *shape;
  const auto key = entry.key.substr(0, entry.key.size() - (entry.key.ends_with('+') ? 1 : 0));
  if (const auto* shape = parent.child(key)) {
    if (shape->appendable()) return *shape;
    throw entry.where.error(fmt::format("'+' cannot append to {}", below(path, key)), "Remove the '+'.");
  }
  Strings keys;
  for (const auto& field : parent.children) keys.push_back(field.key);
  throw entry.where.error(fmt::format("unknown key '{}'{}", entry.key, path.empty() ? "" : " in " + path),
                          suggest(key, keys));
}

void validate_map(Value& value, const Shape& shape, const std::string& path) {
  if (value.kind == Value::Kind::text && !shape.short_key.empty()) {
    auto only = value;
    only.key = shape.short_key;
    value = {.kind = Value::Kind::map, .key = value.key, .where = value.where, .items = {only}};
  }
  if (value.kind != Value::Kind::map) refuse_value(value, path, "a map of keys and values");
  for (auto& entry : value.items) {
    const auto& entry_shape = shape_of_entry(entry, shape, path);
    const bool appends = shape.child(entry.key) == nullptr;
    if (!entry) {
      throw entry.where.error(below(path, entry.key) + " has no value",
                              "Give it one, or remove the line. The word null removes an inherited value.");
    }
    if (entry.kind != Value::Kind::null || appends) validate(entry, entry_shape, below(path, entry.key));
  }
}

}  // namespace

bool matches_pattern(const Shape& shape, const std::string& text) {
  thread_local std::map<std::string, Pattern> compiled;
  return shape.pattern.empty() ||
         compiled.try_emplace(shape.pattern, shape.pattern).first->second.match(text);
}

void validate(Value& value, const Shape& shape, const std::string& path) {
  if (shape.type == Shape::Type::list) {
    validate_list(value, shape, path);
  } else if (shape.type == Shape::Type::map || shape.type == Shape::Type::record) {
    validate_map(value, shape, path);
  } else {
    validate_scalar(value, shape, path);
  }
}

void check_complete(const Value& value, const Shape& shape, const std::string& path) {
  if (value.kind != Value::Kind::map) return;
  for (const auto& field : shape.children) {
    if (field.required && (!value[field.key] || value[field.key].kind == Value::Kind::null)) {
      throw value.where.error(
          fmt::format("{} lacks the key '{}'", path.empty() ? "the file" : path, field.key),
          fmt::format("Add it. {}.", field.help));
    }
  }
  if (shape.partial) return;
  for (const auto& entry : value.items) {
    if (const auto* child = shape.child(entry.key)) check_complete(entry, *child, below(path, entry.key));
  }
}

}  // namespace rootsmith::yaml
