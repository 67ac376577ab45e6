#pragma once

#include <string>

#include "base/text.hpp"

namespace rootsmith::yaml {

// A remedy for a word that is not known: the nearest one, if any is near, and all of them.
std::string suggest(const std::string& word, const Strings& known);

}  // namespace rootsmith::yaml
