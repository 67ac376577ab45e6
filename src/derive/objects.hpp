#pragma once

#include "derive/interface.hpp"

namespace rootsmith::derive {

struct Object {
  std::string name;
  std::string bytes;
  Names defined;
  Names referred_to;
};

std::string write_archive(const std::vector<Object>& objects);

// Returns the names in `gone` that an object or a static archive refers to and does not define.
Names gone_references(std::string_view bytes, const std::string& path, const Names& gone);

// Removes from the archive each member that refers to a name in `gone`. The names that such members define
// are added to `gone`.
std::string without_newer_members(std::string_view archive, const std::string& path, Names& gone);

}  // namespace rootsmith::derive
