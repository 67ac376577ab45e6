#pragma once

#include "audit/loader.hpp"

namespace rootsmith::audit {

// What the inputs hold, whether or not a loader would get there. Safe to use from several threads.
class Shipped {
 public:
  Shipped(std::span<const Input* const> inputs, std::vector<const Linkage*> programs, const Loader& loader);

  // The libraries of that name that the loader could use. Those of the user's own input come first.
  std::vector<Loaded> libraries_named(const std::string& name, const Loaded& user) const;
  // Whether a plug-in could have the symbol from one of the programs.
  bool is_exported_by_program(const Linkage::Import& import) const;

 private:
  std::multimap<std::string, Location> by_name_;
  std::vector<const Linkage*> programs_;
  const Loader& loader_;
};

// A library's path as it was found, before any link is followed.
std::string found_path(const Loaded& library);

}  // namespace rootsmith::audit
