#include "spec/extends.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "spec/schema.hpp"
#include "spec/validate.hpp"

namespace rootsmith::spec {
namespace {

constexpr std::size_t max_files = 64;

void overlay(Value& base, const Value& own, const Shape& shape);

void append_items(Value& list, const Value& more, const Shape& shape) {
  for (const auto& item : more.items) overlay(list.items.emplace_back(), item, shape.item());
}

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

class ExtendsReader {
 public:
  Merged read(const fs::path& file) {
    apply(file);
    return {std::move(root_), {applied_.rbegin() + 1, applied_.rend()}};
  }

 private:
  void apply(const fs::path& file) {
    auto own = read_yaml(file);
    // First, as a later version of the format would fail on its new keys.
    if (auto* version = own.find("schema")) validate(*version, *spec_schema().child("schema"), "schema");
    validate(own, spec_schema());

    open_.push_back(fs::canonical(file));
    for (const auto& parent : own["extends"].items) {
      refuse_cycle(parent);
      if (std::ranges::count(applied_, parent.file) > 0) continue;
      if (open_.size() + applied_.size() >= max_files) {
        throw parent.where.error(fmt::format("extends reaches over {} files", max_files));
      }
      apply(parent.file);
    }
    applied_.push_back(open_.back());
    open_.pop_back();

    own.erase("extends");
    root_.erase("name");
    root_.erase("description");
    overlay(root_, own, spec_schema());
  }

  void refuse_cycle(const Value& parent) const {
    Strings names;
    for (auto file = std::ranges::find(open_, parent.file); file != open_.end(); ++file) {
      names.push_back(file->filename());
    }
    if (names.empty()) return;
    throw parent.where.error(
        fmt::format("extends makes a cycle: {} -> {}", join(names, " -> "), names.front()),
        "Move what they share into a file that both extend.");
  }

  Value root_;
  std::vector<fs::path> open_;
  std::vector<fs::path> applied_;
};

}  // namespace

Merged read_with_extends(const fs::path& file) { return ExtendsReader().read(file); }

}  // namespace rootsmith::spec
