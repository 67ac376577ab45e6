#include "base/error.hpp"

#include <cerrno>
#include <system_error>

namespace rootsmith {

void throw_system_error(const std::string& what) {
  const int code = errno;
  const bool full = code == ENOSPC || code == EDQUOT;
  throw Error(
      what + ": " + std::generic_category().message(code),
      full ? "Free some space ('rootsmith cache gc --max-size SIZE' shrinks the store) and run again." : "");
}

std::string describe(const std::exception& error) {
  const auto* ours = dynamic_cast<const Error*>(&error);
  if (ours == nullptr || ours->remedy().empty()) return error.what();
  return std::string(error.what()) + "\n  " + ours->remedy();
}

}  // namespace rootsmith
