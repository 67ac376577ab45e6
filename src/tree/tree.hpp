#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "tree/attributes.hpp"
#include "tree/contents.hpp"

namespace rootsmith::tree {

// The time of every file that rootsmith writes: 2000-01-01 00:00 UTC.
inline constexpr std::int64_t fixed_time = 946684800;

enum class Kind : char { directory = 'd', file = 'f', link = 'l' };

struct Entry {
  Kind kind = Kind::directory;
  std::uint32_t mode = 0755;
  std::uint32_t uid = 0;
  std::uint32_t gid = 0;
  Blob content;
  std::string target;
  Attributes attributes;

  static Entry directory(std::uint32_t mode = 0755) { return {.mode = mode}; }
  static Entry file(const Blob& content, std::uint32_t mode = 0644) {
    return {.kind = Kind::file, .mode = mode, .content = content};
  }
  static Entry link(std::string target) {
    return {.kind = Kind::link, .mode = 0777, .target = std::move(target)};
  }

  bool operator==(const Entry&) const = default;
};

// A file tree as a value. Paths are relative and normal ("usr/lib"), and every parent is a
// directory of the tree, so that no path can lead through a link or out of it.
class Tree {
 public:
  using Entries = std::map<std::string, Entry>;

  // Sorted: a directory comes before all that it holds.
  const Entries& entries() const { return entries_; }
  bool empty() const { return entries_.empty(); }
  // Follows no link.
  const Entry* find(const std::string& path) const;

  // Adds or replaces an entry, as unpacking would: links among the parents are followed inside
  // the tree, missing parents are made, and a directory leaves a link to a directory in place.
  // Returns where it landed. Throws for a path that leaves the tree.
  std::string put(std::string_view path, Entry entry);
  // Removes a path with all below it.
  void erase(const std::string& path);

  // Where a path leads with the tree as /. It need not exist. Nothing if it loops or climbs out.
  std::optional<std::string> resolve(std::string_view path, bool follow_last = true) const;
  // The entry that a path leads to, or null.
  const Entry* follow(std::string_view path) const;

  // Puts all of `other` under `prefix`. Its entries win.
  void overlay(const Tree& other, const std::string& prefix = "");
  // What is below a directory, as a tree of its own.
  Tree subtree(const std::string& directory) const;
  // The entries that `keep` accepts, with their parents.
  Tree filter(const std::function<bool(const std::string&, const Entry&)>& keep) const;

  std::string serialize() const;
  static Tree parse(std::string_view serialized);

  bool operator==(const Tree&) const = default;

 private:
  Entries entries_;
};

}  // namespace rootsmith::tree
