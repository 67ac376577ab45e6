#pragma once

#include <string>

namespace rootsmith {

// Call this in a catch block. A failed system call names some inner file, so this puts `place`, the option or
// folder as the user gave it, before the message. Other exceptions are rethrown unchanged.
[[noreturn]] void rethrow_for_place(const std::string& place);

template <typename Work>
auto at_place(const std::string& place, const Work& work) {
  try {
    return work();
  } catch (...) {
    rethrow_for_place(place);
  }
}

}  // namespace rootsmith
