#include "base/pattern.hpp"

#include <regex.h>

namespace rootsmith {

Pattern::Pattern(const std::string& expression) {
  auto compiled = std::make_unique<regex_t>();
  if (::regcomp(compiled.get(), expression.c_str(), REG_EXTENDED) != 0)
    throw Error("bad pattern " + expression);
  compiled_ = std::shared_ptr<regex_t>(compiled.release(), [](regex_t* done) {
    ::regfree(done);
    delete done;
  });
}

bool Pattern::match(const std::string& text) const {
  return ::regexec(static_cast<const regex_t*>(compiled_.get()), text.c_str(), 0, nullptr, 0) == 0;
}

Strings Pattern::groups(const std::string& text) const {
  const auto* compiled = static_cast<const regex_t*>(compiled_.get());
  std::vector<regmatch_t> places(compiled->re_nsub + 1);
  if (::regexec(compiled, text.c_str(), places.size(), places.data(), 0) != 0) return {};
  Strings found;
  for (const auto& [start, end] : places) {
    found.push_back(start < 0 ? "" : std::string(text.begin() + start, text.begin() + end));
  }
  return found;
}

}  // namespace rootsmith
