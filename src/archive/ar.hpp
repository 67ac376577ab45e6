#pragma once

#include <fmt/format.h>

namespace rootsmith::archives {

// What precedes a member of an ar archive. It has no time and no owner.
inline std::string ar_header(std::string_view name, std::uint64_t size) {
  return fmt::format("{:16}{:<12}{:<6}{:<6}{:<8}{:<10}`\n", name, 0, 0, 0, 644, size);
}

}  // namespace rootsmith::archives
