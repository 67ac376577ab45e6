#pragma once

#include <mutex>
#include <set>
#include <span>
#include <unordered_set>

#include "audit/elf/file.hpp"
#include "audit/input.hpp"

namespace rootsmith::audit {

struct Location {
  const Input* input = nullptr;
  std::string path;
};

struct Library {
  Location location;
  Strings needed;
  std::string run_path;
  std::set<std::string, std::less<>> versions;
  // "name", and also "name@VERSION", or "name@" for one with no version.
  std::unordered_set<std::string> symbols;
};

struct FoundLibrary {
  enum class Where { nowhere, by_run_path, among_inputs, in_sysroot };

  Where where = Where::nowhere;
  const Library* library = nullptr;
};

// Finds the target's shared libraries, and reads each once. Safe to use from several threads.
class Libraries {
 public:
  Libraries(std::span<const Input> inputs, const Input* sysroot, std::uint16_t machine);

  FoundLibrary find(const std::string& name, const Location& user, std::string_view run_path) const;
  const Library* find_in_sysroot(const std::string& name) const;
  // Whether a file of that name is among the inputs.
  bool ships(const std::string& name) const { return shipped_.contains(name); }
  bool is_sysroot(const Input* input) const { return input == sysroot_; }

 private:
  // Null unless it is a shared library for the machine.
  const Library* load(const Input& input, const std::string& path) const;

  const Input* sysroot_;
  std::uint16_t machine_;
  std::multimap<std::string, Location> shipped_;
  std::multimap<std::string, std::string> system_;
  mutable std::mutex mutex_;
  mutable std::map<std::pair<const Input*, std::string>, std::unique_ptr<Library>> loaded_;
};

// What follows $ORIGIN in a run path's entry; nothing if it starts otherwise.
std::optional<std::string> after_origin(std::string_view entry);

}  // namespace rootsmith::audit
