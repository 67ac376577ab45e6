#pragma once

#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"

namespace rootsmith {

// A POSIX extended regular expression.
class Pattern {
 public:
  explicit Pattern(const std::string& expression);

  bool match(const std::string& text) const;
  // The first match, then each of its groups. Empty if there is none.
  Strings groups(const std::string& text) const;

 private:
  std::shared_ptr<void> compiled_;
};

}  // namespace rootsmith
