#pragma once

#include "lock/lock.hpp"
#include "plan/steps.hpp"

namespace rootsmith::plan {

// Turns what a spec locks into steps.
class Pins {
 public:
  Pins(const spec::Spec& spec, const lock::Lock& lock, Steps& steps)
      : spec_(spec), lock_(lock), steps_(steps) {}

  const std::vector<lock::Package>& of(const std::string& section) const;
  // A section of only recommended packages may be empty, or missing.
  bool has_any(const std::string& section) const;

  // A built-in with the parameter `packages`, and an input for each.
  Step over_packages(const std::string& what, const std::string& builtin, Json parameters,
                     const std::string& section, const std::vector<lock::Package>& packages);
  // Some packages of a section, merged and cut as the spec says.
  // `more` adds parameters of merge-packages.
  StepPtr merged(const std::string& what, const std::string& section,
                 const std::vector<lock::Package>& packages, const Json& more = Json::object());
  // All the packages of a section, merged.
  StepPtr package_set(const std::string& section);
  // A section's source, without its top folder and not yet patched.
  StepPtr source(const std::string& section);
  // What Debian adds to that source. Null if the lock has none.
  const lock::Package* patches_of(const std::string& section) const;
  // Its folder `debian`, or its diff as a file of that name.
  Piece debian_files(const std::string& section);

 private:
  StepPtr unpacked(const std::string& section, const lock::Package& package);

  const spec::Spec& spec_;
  const lock::Lock& lock_;
  Steps& steps_;
};

}  // namespace rootsmith::plan
