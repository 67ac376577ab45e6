#pragma once

#include <mutex>
#include <set>

#include "audit/inputs/input.hpp"
#include "elf/file.hpp"

namespace rootsmith::audit {

// The names that stripped files had, from debug files and from copies that were not stripped.
// It reads nothing until it is asked. Safe to use from several threads.
class Names {
 public:
  Names(std::vector<const Input*> inputs, Strings allowed_files)
      : inputs_(std::move(inputs)), allowed_files_(std::move(allowed_files)) {}

  // The file that has the symbols of this one.
  std::optional<Location> find(const elf::File& stripped);
  // Whether an object that may use any instruction defines the function. That holds where it is linked, too.
  bool is_of_allowed_object(std::string_view function);

 private:
  void read_all();
  void add_allowed(std::string_view bytes, const std::string& path);

  std::vector<const Input*> inputs_;
  Strings allowed_files_;
  std::once_flag read_;
  std::map<std::string, Location> by_mark_;
  std::set<std::string, std::less<>> allowed_;
};

// Those files of a folder that have the names of the stripped ones that `is_wanted` accepts.
std::set<std::string> files_with_names(const fs::path& folder,
                                       const std::function<bool(const std::string&)>& is_wanted,
                                       const fs::path& among);

}  // namespace rootsmith::audit
