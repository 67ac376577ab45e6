#pragma once

#include <set>

#include "base/text.hpp"
#include "elf/file.hpp"

namespace rootsmith::derive {

using Names = std::set<std::string, std::less<>>;

struct Export {
  std::string name;
  std::string version;
  // Whether a new link binds the name to this version.
  bool is_default = false;
  bool is_function = false;
  std::uint8_t binding = 0;
  std::uint8_t other = 0;
  // Data at one address is one variable under several names.
  std::uint64_t address = 0;
  std::uint64_t size = 0;
};

// All that a linker reads of a shared library.
struct Interface {
  std::string soname;
  std::uint16_t machine = 0;
  int bits = 0;
  bool big_endian = false;
  std::uint32_t flags = 0;
  Strings needed;
  Names versions;
  std::vector<Export> exports;
};

Interface interface_of(const elf::File& library);

// By soname.
using Interfaces = std::map<std::string, Interface>;

// glibc's libraries as they were at the floor. Those that came later are left out.
Interfaces at_floor(Interfaces libraries, const std::string& floor);

Names exported_names(const Interfaces& libraries);

}  // namespace rootsmith::derive
