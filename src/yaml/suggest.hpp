#pragma once

#include <string>

#include "base/text.hpp"

namespace rootsmith::yaml {

// Returns a remedy for an unknown word. It names the nearest known word, if any is near, and lists them all.
std::string suggest(const std::string& word, const Strings& known);

}  // namespace rootsmith::yaml
