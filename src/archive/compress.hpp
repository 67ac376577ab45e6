#pragma once

#include <string>

#include "base/stream.hpp"

namespace rootsmith::archives {

enum class Compression { gzip, zstd };

struct ZstdSettings {
  int level = 3;
  // If not 0, repeats are also sought up to 2^window_log bytes back. Decompressing needs that much memory.
  int window_log = 0;
};

// The bytes depend on the input and the compressor's version, never on `threads`.
void compress(Compression compression, unsigned threads, const Producer& input, const Sink& output,
              ZstdSettings zstd = {});

// "zstd 1.5.4"
std::string compressor_version(Compression compression);

}  // namespace rootsmith::archives
