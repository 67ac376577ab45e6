#pragma once

#include <string>

namespace rootsmith::test {

// The first block of that language under a heading of the manual.
std::string block_of(const std::string& page, const std::string& heading, const std::string& language = "sh");

// A script that follows a guide from top to bottom. It runs each sh block, and writes each other block whose
// first line is a comment with a file's name.
std::string script_of(const std::string& page);

// Notes a fact that docs/support.md may claim. scripts/full-run keeps it only if the case passes.
void proves(const std::string& subject, const std::string& item);

}  // namespace rootsmith::test
