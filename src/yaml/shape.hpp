#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"

namespace rootsmith::yaml {

// What may be written at one place of a file. Validation, merging, printing and the JSON Schema
// all follow the same shapes.
struct Shape {
  // A `record` has fixed keys and a `map` has free ones. A `file` may also be a folder, and a `parent` is
  // another file of the same format.
  enum class Type { text, boolean, number, file, parent, list, map, record };

  Type type = Type::text;
  // For text and the keys of a map: a regular expression that POSIX and JavaScript read alike. `expected`
  // describes it in words, for messages.
  std::string pattern;
  std::string expected;
  Strings choices;
  // Text that YAML's other readers may take for a number.
  bool numeric = false;
  // Gives the usual spelling. May throw UsageError.
  std::string (*normalize)(const std::string&) = nullptr;
  // For a file or a parent: resolves the text to a path, from `folder`. Throws UsageError if there is none.
  fs::path (*locate)(const std::string& text, const fs::path& folder) = nullptr;
  // A record's fields, or the one shape of the items of a list or a map.
  std::vector<Shape> children;
  // One item may stand for the list.
  bool lone_item = false;
  // Text alone may stand for a record that has only this key.
  std::string short_key;
  // Set for a list's item that is later merged with other values, so its sections may lack required keys.
  bool partial = false;

  // As a field of a record:
  std::string key;
  std::string help;
  bool required = false;
  // The inherited keys that are removed when this key is given.
  Strings displaces;

  const Shape& item() const { return children.front(); }
  // Whether `KEY+` may append to this list. `extends` and `matrix` are never merged, so they are excluded.
  bool appendable() const { return type == Type::list && item().type != Type::parent && !item().partial; }
  // The shape of what a record or a map holds under a key, or null.
  const Shape* child(std::string_view name) const;
};

// The functions from which schemas are built.
namespace shapes {

Shape flag();
Shape number();
// The `schema` key, which must be 1.
Shape format_version();
Shape text(std::string pattern = {}, std::string expected = {});
Shape one_of(Strings choices);
Shape numeric(Shape shape);
Shape normalized(Shape shape, std::string (*normalize)(const std::string&));
Shape list_of(Shape item);
Shape words();
Shape one_or_list_of(Shape item);
Shape map_of(Shape item, std::string key_pattern = {}, std::string expected = {});
Shape record(std::vector<Shape> fields);
Shape with_fields(Shape record, std::vector<Shape> more);
Shape or_just(std::string key, Shape record);
Shape field(std::string key, Shape shape, std::string help, Strings displaces = {});
Shape required(std::string key, Shape shape, std::string help, Strings displaces = {});

}  // namespace shapes
}  // namespace rootsmith::yaml
