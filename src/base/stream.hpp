#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace rootsmith {

// Takes the next piece of a stream of bytes.
using Sink = std::function<void(std::string_view)>;
// Pushes a whole stream into a sink.
using Producer = std::function<void(const Sink&)>;
// Gives the next piece of a stream, which lasts until the next call. At the end it is empty.
using Pull = std::function<std::string_view()>;

inline std::string collect(const Producer& producer) {
  std::string bytes;
  producer([&](std::string_view piece) { bytes += piece; });
  return bytes;
}

}  // namespace rootsmith
