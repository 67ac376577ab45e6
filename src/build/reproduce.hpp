#pragma once

#include "build/runner.hpp"
#include "explain/finding.hpp"

namespace rootsmith::build {

struct Verdict {
  enum class Result { identical, compression_only, different };

  std::string file;
  Result result = Result::identical;
  // Of the rebuilt file.
  std::string sha256;
  explain::Findings findings;
};

// Rebuilds a manifest's outputs, and writes them to options.folder unless that is empty.
// `checkout`, unless empty, stands in for the recorded source.
std::vector<Verdict> reproduce(const fs::path& manifest, const fs::path& checkout,
                               const BuildOptions& options, store::Store& store, store::Downloads& downloads);

}  // namespace rootsmith::build
