#pragma once

#include <string>

#include "base/stream.hpp"

namespace rootsmith::archives {

enum class Compression { gzip, zstd };

inline constexpr int usual_zstd_level = 3;

// The bytes depend on the input and the compressor's version, never on `threads`.
void compress(Compression compression, unsigned threads, const Producer& input, const Sink& output,
              int zstd_level = usual_zstd_level);

// "zstd 1.5.4"
std::string compressor_version(Compression compression);

}  // namespace rootsmith::archives
