#include <fmt/format.h>

#include <sstream>

#include "base/base64.hpp"
#include "base/error.hpp"
#include "builtins/functions.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {
namespace {

using tree::Entry;

Entry added_entry(const Json& file, Context& context) {
  if (file.contains("link")) return Entry::link(file["link"]);
  auto entry = file.contains("text") ? Entry::file(context.contents.add_text(file["text"].get<std::string>()))
                                     : context.inputs.at(file.at("input")).entries().at(file.at("name"));
  entry.mode = file.value("mode", entry.mode);
  return entry;
}

void add_attributes(const Json& file, Entry& entry) {
  const auto attributes = file.value("attributes", tree::Attributes());
  for (const auto& [name, value] : attributes) entry.attributes[name] = from_base64(value);
}

void mark_own_file(tree::Tree& system, const Json& file) {
  const std::string path = file.at("path");
  if (system.follow(path) == nullptr)
    throw Error(fmt::format("the rootfs has no '{}' to give attributes to", path),
                "Give it 'text' or 'from'.");
  auto entry = *system.follow(path);
  add_attributes(file, entry);
  system.put(*system.resolve(path), entry);
}

void add_file(tree::Tree& system, const Json& file, Context& context) {
  const std::string path = file.at("path");
  if (!file.contains("link") && !file.contains("text") && !file.contains("input"))
    return mark_own_file(system, file);
  auto entry = added_entry(file, context);
  add_attributes(file, entry);
  const auto* old = system.follow(path);
  if (old != nullptr && old->kind == tree::Kind::directory && entry.kind == tree::Kind::file) {
    throw Error(fmt::format("'{}' is a folder of the rootfs, and cannot become a file", path),
                "Give the file's whole path.");
  }
  entry.uid = file.at("uid");
  entry.gid = file.at("gid");
  system.put(path, entry);
}

using SplitFields = Strings (*)(const std::string& line);

Strings all_fields(const std::string& line) {
  Strings fields;
  std::istringstream stream(line);
  for (std::string field; std::getline(stream, field, ':');) fields.push_back(field);
  return fields;
}

// This misses the number of a group with an empty password, as in "users::100:".
Strings filled_fields(const std::string& line) { return split(line, ':'); }

// Adds a line to an account file such as etc/passwd. Returns false if a line already has `value` in that
// field.
bool add_account(tree::Tree& system, tree::Contents& contents, const std::string& path, std::size_t field,
                 const std::string& value, const std::string& line, SplitFields fields_of = all_fields) {
  const auto* old = system.find(path);
  auto entry = old != nullptr ? *old : Entry::file(contents.add_text(""));
  auto lines = split(contents.read_text(entry.content.digest), '\n');
  for (const auto& existing : lines) {
    const auto fields = fields_of(existing);
    if (fields.size() > field && fields[field] == value) return false;
  }
  lines.push_back(line);
  entry.content = contents.add_text(join(lines, "\n") + "\n");
  system.put(path, entry);
  return true;
}

void add_user(tree::Tree& system, const Json& user, tree::Contents& contents, SplitFields fields_of) {
  const std::string name = user.at("name");
  const std::string home = user.at("home");
  const std::string shell = user.at("shell");
  const Entry folder{.uid = user.at("uid"), .gid = user.at("gid")};
  if (!add_account(system, contents, "etc/passwd", 0, name,
                   fmt::format("{}:x:{}:{}::{}:{}", name, folder.uid, folder.gid, home, shell))) {
    throw Error("the rootfs has a user '" + name + "' already",
                "Choose another name, or drop it from 'users'.");
  }
  const auto gid = std::to_string(folder.gid);
  const bool new_group =
      add_account(system, contents, "etc/group", 2, gid, name + ":x:" + gid + ":", fields_of);
  if (system.find("etc/shadow") != nullptr)
    add_account(system, contents, "etc/shadow", 0, name, name + ":*:::::::");
  if (new_group && system.find("etc/gshadow") != nullptr)
    add_account(system, contents, "etc/gshadow", 0, name, name + ":*::");
  if (system.follow(home) == nullptr) system.put(home, folder);
}

tree::Tree add_all(Context& context, SplitFields fields_of) {
  auto system = context.take("system");
  for (const auto& user : context.parameters.at("users")) add_user(system, user, context.contents, fields_of);
  for (const auto& file : context.parameters.at("files")) add_file(system, file, context);
  return system;
}

}  // namespace

tree::Tree add_to_system_by_filled_fields(Context& context) { return add_all(context, filled_fields); }
tree::Tree add_to_system(Context& context) { return add_all(context, all_fields); }

}  // namespace rootsmith::builtins
