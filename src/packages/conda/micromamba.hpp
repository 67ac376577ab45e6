#pragma once

#include "packages/resolving.hpp"

namespace rootsmith::packages::conda {

// Asks micromamba about the channels of one package set. It installs nothing, and reads none of
// the user's settings. Both questions throw Error if no package fits.
class Micromamba {
 public:
  Micromamba(const spec::PackageSet& set, Context& context);

  // `pins` are NAME=VERSION=BUILD, and hold for those of them that are needed.
  std::vector<lock::Package> solve(const Strings& requests, const Strings& pins) const;
  // The newest package that fits, whatever it depends on.
  lock::Package find(const std::string& request) const;

 private:
  Json ask(const Strings& arguments, const Strings& pins) const;
  lock::Package package_of(const Json& record) const;

  const spec::PackageSet& set_;
  TempDir folder_;
  fs::path program_;
  // The URL that answered, for each repository.
  Strings channels_;
};

}  // namespace rootsmith::packages::conda
