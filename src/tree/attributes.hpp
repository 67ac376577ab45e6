#pragma once

#include <map>
#include <string>

namespace rootsmith::tree {

// Extended attributes, by name.
using Attributes = std::map<std::string, std::string>;

inline constexpr auto capability_name = "security.capability";

// Access lists and SELinux labels are dropped, as they belong to the machine that a file is on.
inline bool is_kept_attribute(const std::string& name) {
  return name.starts_with("user.") || name.starts_with("trusted.") ||
         (name.starts_with("security.") && name != "security.selinux");
}

// The attribute's bytes, from text as setcap takes it: "cap_net_raw,cap_net_admin=ep". Throws Error.
std::string capability_bytes(const std::string& text);

}  // namespace rootsmith::tree
