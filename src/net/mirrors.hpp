#pragma once

#include <map>
#include <string>

#include "base/text.hpp"

namespace rootsmith::net {

struct Settings {
  // From --mirror NAME=URL, in the order given.
  std::multimap<std::string, std::string> mirrors;
  bool offline = false;
};

}  // namespace rootsmith::net
