#pragma once

#include "base/text.hpp"
#include "tree/tree.hpp"

// What rpm would do with a package's header. Each `headers` is from read_headers.
namespace rootsmith::packages::rpm {

// Packages.db, in rpm's own format "ndb". Scanners read it, and it takes no library to write.
std::string database_of(const Strings& headers);
void set_capabilities(tree::Tree& system, const std::string& headers);
bool has_install_script(const std::string& headers);
// Such as "glibc-2.17-317.el7.src.rpm". May be empty.
std::string source_file(const std::string& headers);

}  // namespace rootsmith::packages::rpm
