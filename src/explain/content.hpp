#pragma once

#include "base/text.hpp"

namespace rootsmith::explain {

// Where two versions of a file differ: ELF sections, archive members or a line, and embedded dates and paths.
Strings explain_content(std::string_view before, std::string_view after);

}  // namespace rootsmith::explain
