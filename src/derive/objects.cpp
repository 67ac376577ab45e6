#include "derive/objects.hpp"

#include <elf.h>
#include <fmt/format.h>

#include <algorithm>

#include "archive/ar.hpp"
#include "archive/reader.hpp"
#include "base/error.hpp"
#include "elf/format.hpp"

namespace rootsmith::derive {
namespace {

Object read_object(std::string name, std::string bytes) {
  Object object{std::move(name), std::move(bytes)};
  if (format_of(object.bytes) != Format::elf) return object;
  for (const auto& symbol : elf::read(object.bytes, elf::Detail::code).symbols) {
    if (symbol.defined && symbol.binding != STB_LOCAL) object.defined.emplace(symbol.name);
    if (!symbol.defined && symbol.binding == STB_GLOBAL) object.referred_to.emplace(symbol.name);
  }
  return object;
}

std::vector<Object> read_objects(std::string_view bytes, const std::string& path) {
  if (format_of(bytes) != Format::archive) return {read_object(path, std::string(bytes))};
  std::vector<Object> objects;
  if (bytes == "!<arch>\n") return objects;
  auto reader = archives::Reader::from_memory(bytes, path);
  while (const auto member = reader.next()) {
    if (!member->path.starts_with('/')) objects.push_back(read_object(member->path, reader.read_all()));
  }
  return objects;
}

std::string archive_member(const std::string& name, const std::string& bytes) {
  return archives::ar_header(name, bytes.size()) + bytes + (bytes.size() % 2 != 0 ? "\n" : "");
}

}  // namespace

// libarchive writes no index of symbols, and a linker needs one.
std::string write_archive(const std::vector<Object>& objects) {
  std::string member_names;
  std::string members;
  std::string symbol_names;
  std::vector<std::size_t> offsets;
  for (const auto& object : objects) {
    for (const auto& name : object.defined) symbol_names.append(name).push_back('\0');
    offsets.insert(offsets.end(), object.defined.size(), members.size());
    members += archive_member(fmt::format("/{}", member_names.size()), object.bytes);
    member_names += object.name + "/\n";
  }
  const auto head = [&](std::size_t head_size) {
    std::string index;
    const auto add = [&](std::size_t number) {
      for (const int shift : {24, 16, 8, 0}) index += static_cast<char>(number >> shift);
    };
    add(offsets.size());
    for (const auto offset : offsets) add(head_size + offset);
    return "!<arch>\n" + archive_member("/", index + symbol_names) + archive_member("//", member_names);
  };
  return head(head(0).size()) + members;
}

Names gone_references(std::string_view bytes, const std::string& path, const Names& gone) {
  const auto objects = read_objects(bytes, path);
  Names found;
  for (const auto& object : objects) {
    for (const auto& name : object.referred_to) {
      if (gone.contains(name)) found.insert(name);
    }
  }
  for (const auto& object : objects)
    std::erase_if(found, [&](const std::string& name) { return object.defined.contains(name); });
  return found;
}

std::string without_newer_members(std::string_view archive, const std::string& path, Names& gone) {
  auto objects = read_objects(archive, path);
  const auto removed = std::erase_if(objects, [&](const Object& object) {
    const bool is_newer =
        std::ranges::any_of(object.referred_to, [&](const std::string& name) { return gone.contains(name); });
    if (is_newer) gone.insert(object.defined.begin(), object.defined.end());
    return is_newer;
  });
  return removed == 0 ? std::string(archive) : write_archive(objects);
}

}  // namespace rootsmith::derive
