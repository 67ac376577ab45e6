#include "lock/lock.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/documents.hpp"
#include "base/error.hpp"

namespace rootsmith::lock {
namespace {

constexpr int lock_schema = 1;
constexpr std::array<std::string_view, 5> format_names{"deb", "rpm", "conda", "source", "oci"};

std::string json_text(std::string_view text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string package_line(const Package& package) {
  const auto& download = package.download;
  Strings fields;
  const auto add = [&](std::string_view key, std::string_view value) {
    if (!value.empty()) fields.push_back(fmt::format("\"{}\": {}", key, json_text(value)));
  };
  add("name", package.name);
  add("version", package.version);
  add("arch", package.architecture);
  add("format", name_of(package.format));
  add("locked", download.date);
  add("mirror", download.mirror);
  add("path", download.path);
  add("url", download.url);
  if (download.size != 0) fields.push_back(fmt::format("\"size\": {}", download.size));
  add("sha256", download.sha256.hex());
  add("license", package.license);
  if (package.is_security_update) fields.emplace_back("\"security\": true");
  return "\n        {" + join(fields, ", ") + "}";
}

std::string section_text(const std::string& name, const Section& section) {
  Strings origins;
  for (const auto& origin : section.origins) origins.push_back(json_text(origin));
  Strings lines;
  for (const auto& package : section.packages) lines.push_back(package_line(package));
  return fmt::format(
      "\n    {}: {{\n      \"request\": \"{}\",\n      \"origins\": [{}],\n      \"packages\": [{}\n      "
      "]\n    }}",
      json_text(name), section.request.hex(), join(origins, ", "), join(lines, ","));
}

Package parse_package(const Json& value) {
  Package package{.name = value.at("name"),
                  .version = value.value("version", ""),
                  .architecture = value.value("arch", ""),
                  .license = value.value("license", ""),
                  .is_security_update = value.value("security", false)};
  return with_context("package '" + package.name + "'", [&] {
    package.format = parse_format(value.at("format").get<std::string>());
    package.download = download_from_json(value);
    const auto& download = package.download;
    if (download.mirror.empty() ? download.url.empty() : download.path.empty()) {
      throw Error("it needs a mirror and a path, or a url");
    }
    return package;
  });
}

Lock parse_sections(const Json& sections) {
  if (!sections.is_object()) throw Error("'sections' is not a map");
  Lock lock;
  for (const auto& [name, value] : sections.items()) {
    auto& section = lock.sections[name];
    section.request = Digest::from_hex(value.at("request").get<std::string>());
    section.origins = value.value("origins", Strings{});
    if (!value.at("packages").is_array()) throw Error("the packages of '" + name + "' are not a list");
    for (const auto& package : value.at("packages")) section.packages.push_back(parse_package(package));
  }
  return lock;
}

}  // namespace

std::string_view name_of(Format format) { return format_names.at(static_cast<std::size_t>(format)); }

Format parse_format(std::string_view name) {
  const auto* known = std::ranges::find(format_names, name);
  if (known == format_names.end()) throw Error(fmt::format("unknown format '{}'", name));
  return static_cast<Format>(known - format_names.begin());
}

std::string serialize(const Lock& lock) {
  Strings sections;
  for (const auto& [name, section] : lock.sections) sections.push_back(section_text(name, section));
  return fmt::format("{{\n  \"schema\": {},\n  \"sections\": {{{}\n  }}\n}}\n", lock_schema,
                     join(sections, ","));
}

Lock parse(std::string_view text, const fs::path& name_for_errors) {
  const auto damaged = [&](std::size_t offset, std::string_view cause) {
    const auto before = text.substr(0, offset);
    return UsageError(fmt::format("{}:{}: the lock is damaged: {}", name_for_errors.string(),
                                  std::count(before.begin(), before.end(), '\n') + 1, cause),
                      "Restore it from version control, or delete it and run 'rootsmith lock'.");
  };
  if (const auto marker = text.find("\n<<<<<<< "); marker != std::string_view::npos) {
    throw damaged(marker + 1, "it holds a merge conflict");
  }
  Json schema;
  try {
    const auto document = parse_json(text);
    schema = document.at("schema");
    if (schema == lock_schema) return parse_sections(document.at("sections"));
  } catch (const Json::parse_error& error) {
    throw damaged(error.byte - 1, "it is not valid JSON");
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw damaged(0, message.substr(message.find("] ") + 2));
  } catch (const Error& error) {
    throw damaged(0, error.what());
  }
  throw UsageError(fmt::format("{}:1: the lock has schema {}, and this rootsmith reads schema {}",
                               name_for_errors.string(), schema.dump(), lock_schema),
                   "Upgrade rootsmith.");
}

}  // namespace rootsmith::lock
