#include "elf/file.hpp"

#include <elf.h>

#include <algorithm>

namespace rootsmith::elf {

bool File::is_object() const { return type == ET_REL; }

bool File::is_program() const {
  const bool pie = (dynamic_value(DT_FLAGS_1) & DF_1_PIE) != 0;
  // Older linkers don't set that flag, and some libraries, such as libc, can be run.
  return type == ET_EXEC || pie || (!loader.empty() && soname.empty());
}

bool File::is_stripped() const { return std::ranges::count(sections, SHT_SYMTAB, &Section::type) == 0; }

std::uint64_t File::dynamic_value(std::int64_t tag) const {
  const auto found = dynamic.find(tag);
  return found != dynamic.end() ? found->second : 0;
}

std::string_view File::loaded_at(std::uint64_t address) const {
  for (const auto& segment : segments) {
    if (segment.type == PT_LOAD && address - segment.address < segment.bytes.size()) {
      return segment.bytes.substr(address - segment.address);
    }
  }
  return {};
}

bool File::is_rust() const {
  const auto names_rust_source = [](const Section& each) {
    return each.name == ".rodata" && each.bytes.find("library/core/src/") != std::string_view::npos;
  };
  if (!found_rust) found_rust = std::ranges::any_of(sections, names_rust_source);
  return *found_rust;
}

std::string_view File::section_name_at(std::uint64_t address) const {
  const auto found = std::ranges::find_if(sections, [&](const Section& each) {
    return (each.flags & SHF_ALLOC) != 0 && address - each.address < each.size;
  });
  return found != sections.end() ? found->name : "";
}

const Version* File::version_of(const Symbol& symbol) const {
  const auto found = versions.find(symbol.version);
  return symbol.version < 2 || found == versions.end() ? nullptr : &found->second;
}

}  // namespace rootsmith::elf
