#pragma once

#include <string>
#include <string_view>

namespace rootsmith::execute {

// The lines of a failed build's log that say what went wrong.
std::string log_excerpt(std::string_view log);

}  // namespace rootsmith::execute
