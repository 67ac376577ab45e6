#include "spec/print.hpp"

#include <yaml-cpp/yaml.h>

#include <cctype>

#include "net/url.hpp"
#include "spec/schema.hpp"
#include "spec/shipped.hpp"

namespace rootsmith::spec {
namespace {

Json json_of(const Value& value, const Shape& shape, const fs::path& folder) {
  if (value.kind == Value::Kind::list) {
    auto list = Json::array();
    for (const auto& item : value.items) list.push_back(json_of(item, shape.item(), folder));
    return list;
  }
  if (value.kind == Value::Kind::map) {
    auto map = Json::object();
    for (const auto& entry : value.items) map[entry.key] = json_of(entry, *shape.child(entry.key), folder);
    return map;
  }
  if (shape.type == Shape::Type::boolean) return value.flag_or(false);
  if (shape.type == Shape::Type::number) return std::stoul(value.text);
  // The document is printed and goes into manifests.
  if (shape.key == "url") return net::without_credentials(value.text);
  if (value.file.empty() || fs::path(value.text).is_absolute()) return value.text;
  return portable_path(value.file, folder);
}

// Quotes whatever any YAML reader might take for a number, a flag or a date.
void emit_text(YAML::Emitter& out, const std::string& text) {
  bool flag = false;
  const bool wordlike = text.starts_with("--") || text.starts_with('/') ||
                        std::isalpha(static_cast<unsigned char>(text[0])) != 0;
  // The emitter would leave a carriage return bare, and a reader would drop it at the end of a line.
  if (!wordlike || text.find('\r') != std::string::npos || text.ends_with(':') ||
      YAML::convert<bool>::decode(YAML::Node(text), flag)) {
    out << YAML::DoubleQuoted;
  }
  out << text;
}

void emit(YAML::Emitter& out, const Json& value, const Shape& shape) {
  if (value.is_structured() && value.empty()) out << YAML::Flow;
  if (value.is_array()) {
    out << YAML::BeginSeq;
    for (const auto& item : value) emit(out, item, shape.item());
    out << YAML::EndSeq;
  } else if (value.is_object()) {
    Strings keys;
    if (shape.type == Shape::Type::map) {
      for (const auto& entry : value.items()) keys.push_back(entry.key());
    } else {
      for (const auto& field : shape.children) keys.push_back(field.key);
    }
    out << YAML::BeginMap;
    for (const auto& key : keys) {
      if (!value.contains(key)) continue;
      emit_text(out, key);
      emit(out, value[key], *shape.child(key));
    }
    out << YAML::EndMap;
  } else if (value.is_string()) {
    emit_text(out, value.get<std::string>());
  } else {
    out << value.dump();
  }
}

}  // namespace

Json to_json(const Value& root, const fs::path& folder) { return json_of(root, spec_schema(), folder); }

std::string to_yaml(const Json& document) {
  YAML::Emitter out;
  emit(out, document, spec_schema());
  return std::string(out.c_str()) + "\n";
}

}  // namespace rootsmith::spec
