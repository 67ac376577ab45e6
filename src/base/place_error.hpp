#pragma once

#include <string>

namespace rootsmith {

// For a catch block. A failed system call names some inner file, so this puts `place` before its message:
// the option or the folder as the user gave it. Any other exception goes on as it is.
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
