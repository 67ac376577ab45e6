#pragma once

#include "build/runner.hpp"

namespace rootsmith::build {

struct Built {
  std::string name;
  // The files written, or else why there are none.
  std::vector<fs::path> files;
  std::string failure;
  // These have been printed already. They are kept so that a build with nothing to do can repeat them.
  Strings warnings;
};

std::vector<Built> build_outputs(const std::vector<Job>& jobs, const BuildOptions& options,
                                 store::Store& store, store::Downloads& downloads);

}  // namespace rootsmith::build
