#pragma once

#include <string>

#include "base/stream.hpp"

namespace rootsmith::archives {

enum class Compression { gzip, zstd };

// The bytes depend on the input and the compressor's version, never on `threads`.
void compress(Compression compression, unsigned threads, const Producer& input, const Sink& output);

// "zstd 1.5.4"
std::string compressor_version(Compression compression);

}  // namespace rootsmith::archives
