#pragma once

#include <map>
#include <set>

#include "lock/lock.hpp"

namespace rootsmith::packages::rpm {

// The modular metadata of repositories such as RHEL 8's AppStream. A module comes in streams, such as
// nodejs:18 and nodejs:20. As with dnf, only the packages of one stream of each module may be installed.
class Modules {
 public:
  // Adds the text of a repository's modules.yaml.
  void read(const std::string& text);

  // Takes the package's stream in place of its module's default, unless another has been taken already.
  void enable_stream_of(const lock::Package& package);
  // Takes the default stream of each other module, and what the streams need. Call it once, before `hides`.
  void enable_defaults();

  // Whether the package belongs to a stream that is not taken, or gives way to a package of one that is.
  // A package of a module that the metadata does not describe is hidden too.
  bool hides(const lock::Package& package) const;
  // As MODULE:STREAM. Empty if the metadata does not list the package.
  std::string stream_of(const lock::Package& package) const;

 private:
  // For each module, the streams that will do. An empty list allows any, and "-NAME" rules one out.
  using Needs = std::map<std::string, Strings>;

  // A stream has many builds: its versions, and one for each stream of a module that it needs.
  struct Build {
    std::string module;
    std::string stream;
    // One of these must be met.
    std::vector<Needs> needs;
    // The names of the packages that it replaces in the rest of the distribution.
    std::set<std::string> names;
  };

  bool is_met(const Needs& needs) const;
  bool is_taken(const Build& build) const;
  void enable(const Build& build);
  std::vector<const Build*> builds_of(const lock::Package& package) const;

  std::vector<Build> builds_;
  // From NAME-EPOCH:VERSION-RELEASE.ARCH to an index of builds_.
  std::multimap<std::string, std::size_t> artifacts_;
  std::set<std::string> known_modules_;
  std::map<std::string, std::string> defaults_;
  std::map<std::string, std::string> enabled_;
  std::set<std::string> replaced_names_;
};

}  // namespace rootsmith::packages::rpm
