#include <algorithm>

#include "base/error.hpp"
#include "builtins/functions.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {

tree::Tree collect(Context& context) {
  auto found = context.take("files").filter(
      [](const auto&, const auto& entry) { return entry.kind != tree::Kind::directory; });
  for (const auto& pattern : context.words("patterns")) {
    const tree::Patterns one({pattern});
    if (std::ranges::none_of(found.entries(), [&](const auto& item) { return one.match(item.first); })) {
      throw UsageError("the command left no file like '" + pattern + "'",
                       "Correct 'collect'. Its patterns start at the source's top folder.");
    }
  }
  return found;
}

}  // namespace rootsmith::builtins
