#pragma once

#include "audit/rules/rules.hpp"

namespace rootsmith::audit {

// What the audits of all files share.
struct Shared {
  const Policy& policy;
  Panels& panels;
  Linkages& linkages;
  Names& names;
};

// All that a file shows by itself: a report for a binary, one for each member of an archive, and none for
// other files.
void audit_file(AuditedFile& file, const Shared& shared);

void mark_unreadable(FileReport& report, const std::string& message, const std::string& remedy);

}  // namespace rootsmith::audit
