#pragma once

#include "build/runner.hpp"
#include "explain/finding.hpp"

namespace rootsmith::build {

struct Verdict {
  enum class Result { identical, compression_only, different, cached };

  std::string file;
  Result result = Result::identical;
  // The digest of the rebuilt file.
  std::string sha256;
  explain::Findings findings;
};

struct Reproduction {
  std::vector<Verdict> verdicts;
  // The names of the commands that ran, and of those whose results came from the store or a shared cache.
  Strings ran;
  Strings cached;
};

// Rebuilds a manifest's outputs, and writes them to options.folder unless that is empty.
// With options.only, it takes just those, and runs their own steps whatever the store has.
// `checkout`, unless empty, stands in for the recorded source.
Reproduction reproduce(const fs::path& manifest, const fs::path& checkout, BuildOptions options,
                       store::Store& store, store::Downloads& downloads);

}  // namespace rootsmith::build
