#include "tree/tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/base64.hpp"
#include "base/error.hpp"
#include "tree/path.hpp"

namespace rootsmith::tree {
namespace {

constexpr std::string_view format_header = "rootsmith-tree 1\n";
constexpr int most_links = 40;

// Everything below a directory sorts between "DIR/" and "DIR0".
auto range_below(const Tree::Entries& entries, const std::string& directory) {
  return std::pair(entries.lower_bound(directory + "/"), entries.lower_bound(directory + "0"));
}

std::string_view take_field(std::string_view& text, char end) {
  const auto length = text.find(end);
  if (length == std::string_view::npos) throw Error("a stored tree is cut short");
  const auto field = text.substr(0, length);
  text.remove_prefix(length + 1);
  return field;
}

template <typename Number>
void take_number(std::string_view& text, Number& number, int base = 10) {
  const auto field = take_field(text, ' ');
  if (std::from_chars(field.begin(), field.end(), number, base).ec != std::errc()) {
    throw Error("a stored tree is damaged");
  }
}

}  // namespace

const Entry* Tree::find(const std::string& path) const {
  static const Entry root;
  if (path.empty()) return &root;
  const auto found = entries_.find(path);
  return found == entries_.end() ? nullptr : &found->second;
}

std::optional<std::string> Tree::resolve(std::string_view path, bool follow_last) const {
  Strings pending;
  const auto push = [&](std::string_view more) {
    const auto names = split(more, '/');
    pending.insert(pending.end(), names.rbegin(), names.rend());
  };
  push(path);
  std::string here;
  for (int links = 0; !pending.empty();) {
    const auto name = std::move(pending.back());
    pending.pop_back();
    if (name == ".") continue;
    if (name == "..") {
      if (here.empty()) return std::nullopt;
      here = parent_of(here);
      continue;
    }
    auto next = join_path(here, name);
    const auto* entry = find(next);
    if (entry == nullptr || entry->kind != Kind::link || (pending.empty() && !follow_last)) {
      here = std::move(next);
      continue;
    }
    if (++links > most_links) return std::nullopt;
    if (entry->target.starts_with('/')) here.clear();
    push(entry->target);
  }
  return here;
}

const Entry* Tree::follow(std::string_view path) const {
  const auto resolved = resolve(path);
  return resolved ? find(*resolved) : nullptr;
}

std::string Tree::put(std::string_view path, Entry entry) {
  auto place = normalize(path);
  if (place.empty()) return place;

  if (const auto* parent = find(parent_of(place)); parent == nullptr || parent->kind != Kind::directory) {
    const auto folder = resolve(parent_of(place));
    if (!folder) throw Error(fmt::format("the path '{}' goes through a link that leaves its tree", path));
    if (find(*folder) == nullptr) put(*folder, Entry::directory());
    if (find(*folder)->kind != Kind::directory) {
      throw Error(fmt::format("the path '{}' needs '{}' to be a folder, but it is a file", path, *folder));
    }
    place = join_path(*folder, name_of(place));
  }

  if (const auto* old = find(place); old != nullptr && old->kind != entry.kind) {
    if (old->kind == Kind::link && entry.kind == Kind::directory) {
      const auto* behind = follow(place);
      if (behind != nullptr && behind->kind == Kind::directory) return *resolve(place);
    }
    erase(place);
  }
  entries_.insert_or_assign(entries_.end(), place, std::move(entry));
  return place;
}

void Tree::erase(const std::string& path) {
  const auto [first, last] = range_below(entries_, path);
  entries_.erase(first, last);
  entries_.erase(path);
}

void Tree::overlay(const Tree& other, const std::string& prefix) {
  if (follow(prefix) == nullptr) put(prefix, Entry::directory());
  for (const auto& [path, entry] : other.entries_) put(join_path(prefix, path), entry);
}

Tree Tree::subtree(const std::string& directory) const {
  if (directory.empty()) return *this;
  Tree result;
  for (auto [next, last] = range_below(entries_, directory); next != last; ++next) {
    result.entries_.emplace_hint(result.entries_.end(), next->first.substr(directory.size() + 1),
                                 next->second);
  }
  return result;
}

Tree Tree::filter(const std::function<bool(const std::string&, const Entry&)>& keep) const {
  Tree result;
  for (const auto& [path, entry] : entries_) {
    if (!keep(path, entry)) continue;
    result.entries_.emplace_hint(result.entries_.end(), path, entry);
    for (auto parent = parent_of(path); result.find(parent) == nullptr; parent = parent_of(parent)) {
      result.entries_.emplace(parent, entries_.at(parent));
    }
  }
  return result;
}

std::string Tree::serialize() const {
  std::string text(format_header);
  for (const auto& [path, entry] : entries_) {
    for (const auto& [name, value] : entry.attributes)
      text.append("x " + to_base64(value) + " " + name).push_back('\0');
    text += fmt::format("{} {:o} {} {} {} ", static_cast<char>(entry.kind), entry.mode, entry.uid, entry.gid,
                        entry.content.size);
    text.append(entry.kind == Kind::file ? entry.content.digest.hex() : entry.target).push_back('\0');
    text.append(path).push_back('\0');
  }
  return text;
}

Tree Tree::parse(std::string_view serialized) {
  if (!serialized.starts_with(format_header)) throw Error("a stored tree has an unknown format");
  serialized.remove_prefix(format_header.size());
  Tree result;
  while (!serialized.empty()) {
    Entry entry;
    auto kind = take_field(serialized, ' ');
    for (; kind == "x"; kind = take_field(serialized, ' ')) {
      const auto value = from_base64(take_field(serialized, ' '));
      entry.attributes[std::string(take_field(serialized, '\0'))] = value;
    }
    if (kind != "d" && kind != "f" && kind != "l") throw Error("a stored tree is damaged");
    entry.kind = static_cast<Kind>(kind[0]);
    take_number(serialized, entry.mode, 8);
    take_number(serialized, entry.uid);
    take_number(serialized, entry.gid);
    take_number(serialized, entry.content.size);
    const auto payload = take_field(serialized, '\0');
    if (entry.kind == Kind::file) entry.content.digest = Digest::from_hex(payload);
    if (entry.kind == Kind::link) entry.target = payload;
    result.put(take_field(serialized, '\0'), std::move(entry));
  }
  return result;
}

}  // namespace rootsmith::tree
