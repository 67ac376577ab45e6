#pragma once

#include <set>

#include "lock/lock.hpp"
#include "spec/spec.hpp"
#include "store/downloads.hpp"

// What the three kinds of repository share while a lock is made.
namespace rootsmith::packages {

struct Context {
  store::Store& store;
  store::Downloads& downloads;
  // Verified top-level indexes, so that all sections of a lock see one state of a repository.
  std::map<std::string, std::string> verified_indexes;
  std::map<std::string, Strings> source_indexes;
  std::set<std::string> absent_suites;
};

// What an earlier lock holds of a section.
struct Pins {
  // These pins stay, even if their index has dropped them.
  std::vector<lock::Package> packages;
  // False once the section has lost a repository: a pin then stays only if an index lists it.
  bool outlive_index = true;
  // Names that go to their newest version.
  std::set<std::string> updates;
  // True if the pins come from another spec's lock. They then give way, with a warning, where they cannot
  // hold.
  bool inherited = false;
  // The names of the packages that the section had. Where several packages would serve, one of these is
  // preferred, at any version.
  std::set<std::string> providers;
  // What the base image has, as dpkg's paragraphs.
  Strings installed;
};

// No choice among the listed packages gives what is asked for.
class Unsolvable : public Error {
 public:
  using Error::Error;
};

// NAME or NAME=VERSION.
struct Wanted {
  explicit Wanted(const std::string& text);

  // Whether a package's whole version is the one asked for, which may lack the epoch and the release.
  bool is_version(const std::string& whole) const;

  std::string name;
  std::string version;
};

// A file of a repository, not yet pinned. Its URL has no credentials.
Download locate(const spec::Repository& repository, const std::string& path = {});

// False if every mirror that is known answers that it lacks the file. Throws Error if none serves it and one
// fails or refuses.
bool is_served(const Download& file, Context& context);

// An index that is pinned by a signed one, decompressed. It stays among the store's downloads.
std::string read_index(const Download& index, Context& context);
std::string decompress(std::string_view bytes, const std::string& name);

// Name, version and format, as far as the name of a package file tells them.
lock::Package package_from_file_name(const Download& file);

// For a conflict that the pins alone cause.
inline constexpr const char* pin_conflict_remedy =
    "The lock's pins stand in the way. Move one with 'rootsmith lock SPEC --update NAME', or all with "
    "'--update'.";

}  // namespace rootsmith::packages
