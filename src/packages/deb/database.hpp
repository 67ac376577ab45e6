#pragma once

#include "packages/install.hpp"

namespace rootsmith::packages::deb {

inline const std::string status_file = "var/lib/dpkg/status";

// The paragraphs of the packages whose files a system has. Distroless images keep a file for each in
// status.d.
Strings installed_packages(const tree::Tree& system, const tree::Contents& contents);

// The files of dpkg's database that say that these are unpacked too, and not configured.
tree::Tree database_with(const std::vector<Unpacked>& packages, const tree::Tree& system,
                         tree::Contents& contents);

}  // namespace rootsmith::packages::deb
