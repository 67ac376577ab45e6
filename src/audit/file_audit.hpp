#pragma once

#include "audit/rules/rules.hpp"

namespace rootsmith::audit {

// A report for a binary, one for each member of an archive, and none for other files.
std::vector<FileReport> audit_file(const Location& location, const Standard& standard);

void mark_unreadable(FileReport& report, const std::string& message, const std::string& remedy);

}  // namespace rootsmith::audit
