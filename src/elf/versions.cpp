#include "elf/versions.hpp"

#include <map>

namespace rootsmith {

std::string glibc_release(std::string_view version) {
  static const std::map<std::string_view, std::string> marks{{packed_relocations, "2.36"},
                                                             {"GLIBC_ABI_DT_X86_64_PLT", "2.43"},
                                                             {"GLIBC_ABI_GNU2_TLS", "2.43"},
                                                             {"GLIBC_ABI_GNU_TLS", "2.43"}};
  if (!version.starts_with("GLIBC_")) return {};
  const auto number = version.substr(6);
  if (number.find_first_not_of("0123456789.") == std::string_view::npos) return std::string(number);
  return marks.contains(version) ? marks.at(version) : "";
}

}  // namespace rootsmith
