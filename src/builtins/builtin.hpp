#pragma once

#include <span>

#include "action/action.hpp"
#include "archive/reader.hpp"
#include "tree/tree.hpp"

namespace rootsmith::builtins {

// All that a built-in may use.
struct Context {
  // The step's name, for messages.
  std::string name;
  Json parameters;
  std::map<std::string, tree::Tree> inputs;
  // Where the action's downloads are, in their order.
  std::vector<fs::path> downloads;
  tree::Contents& contents;
  unsigned threads = 1;
  // A folder for temporary files.
  fs::path scratch = fs::temp_directory_path();
  archives::Reading reading = archives::Reading::exact;

  archives::File archive(std::size_t download = 0) const { return {downloads.at(download), reading}; }

  // Each input can be taken once.
  tree::Tree take(const std::string& input) { return std::move(inputs.at(input)); }
  tree::Tree take_or_empty(const std::string& input) {
    return inputs.contains(input) ? take(input) : tree::Tree();
  }

  // A recipe gives every parameter as a list of words, so these two accept a list or a string. A missing
  // parameter is empty.
  Strings words(const std::string& parameter) const;
  std::string word(const std::string& parameter) const { return join(words(parameter), " "); }

  // A tree of one file.
  tree::Tree only_file(const std::string& path, const std::string& text) const;
};

// A pure function from trees to a tree. Manifests name it by its name and revision, so a change to its
// result is a new row, and the old one stays.
struct Definition {
  std::string_view name;
  int revision;
  tree::Tree (*run)(Context&);
  // Computes action::Builtin::implementation. May be null.
  std::string (*implementation)(const Json& parameters) = nullptr;
};

std::span<const Definition> definitions();

// Returns the newest revision of the named built-in. Throws UsageError for an unknown name.
action::Builtin make(const std::string& name, Json parameters);
// Throws Error if this program lacks that revision.
const Definition& definition_of(const action::Builtin& builtin);
// Sets the built-in's `implementation` to that of the running rootsmith.
action::Builtin with_own_implementation(action::Builtin builtin);

}  // namespace rootsmith::builtins
