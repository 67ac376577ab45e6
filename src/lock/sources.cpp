#include "lock/sources.hpp"

namespace rootsmith::lock {

const Package* patches_in(const Section& section) {
  const auto& pins = section.packages;
  return pins.size() == 2 && pins[1].name == name_of_patches(pins[0].name) ? &pins[1] : nullptr;
}

std::string upstream_version(std::string_view debian_version) {
  constexpr std::string_view really = "really";
  auto version = debian_version.substr(debian_version.find(':') + 1);
  version = version.substr(0, version.rfind('-'));
  if (const auto at = version.find(really); at != version.npos) version.remove_prefix(at + really.size());
  return std::string(version.substr(0, std::min(version.find_first_of("+~"), version.find(".dfsg"))));
}

}  // namespace rootsmith::lock
