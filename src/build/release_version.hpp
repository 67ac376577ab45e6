#pragma once

#include "spec/spec.hpp"
#include "tree/tree.hpp"

namespace rootsmith::build {

// Each is empty where there is none.
struct ReleaseVersion {
  std::string version;
  std::string commit;
};

// Asks git where the spec says so; `files` is the source. Throws UsageError if the release's packages need
// another version.
ReleaseVersion version_of(const spec::Release& release, const tree::Tree& files);
// Returns the version from the command line. Failing that, it is the git tag's if the project's back end
// would ask git, and otherwise empty.
std::string version_of(const spec::Wheels& wheels, const spec::Checkout& source, const tree::Tree& files);

// Whether it fits in the name of a file.
bool is_version(const std::string& text);

// "1.2.0" for the tags v1.2.0 and acme-1.2.0.
std::string version_in_tag(const std::string& tag);

}  // namespace rootsmith::build
