#pragma once

#include "packages/resolving.hpp"

namespace rootsmith::packages::deb {

// The verified text of an index, such as "binary-armhf/Packages" or "source/Sources", for each component.
Strings read_indexes(const spec::Repository& repository, const std::string& name, Context& context);

// Like read_indexes for "source/Sources", but it reads each repository only once.
const Strings& source_indexes(const spec::Repository& repository, Context& context);

// False, with a warning, if every mirror that is known answers that it lacks the suite. Throws Error if a
// mirror fails or refuses, as it may then hold fixes that the lock would miss.
bool has_suite(const spec::Repository& repository, Context& context);

inline bool is_security(const spec::Repository& repository) {
  return repository.suite.ends_with("-security") || repository.suite.ends_with("/updates");
}

// The architectures that its Release file lists.
Strings architectures_of(const spec::Repository& repository, Context& context);

// The date of its Release file, as YYYY-MM-DD. Empty if it has none.
std::string date_of(const spec::Repository& repository, Context& context);

struct ListedFile {
  Digest sha256;
  std::uint64_t size = 0;
};

// By name, from a field whose lines are "SHA-256 SIZE NAME".
std::map<std::string, ListedFile> listed_files(std::string_view field);

}  // namespace rootsmith::packages::deb
