#include "builtins/functions.hpp"

namespace rootsmith::builtins {

tree::Tree follow_links(Context& context) {
  const auto files = context.take("files");
  auto result = files;
  for (const auto& [path, entry] : files.entries()) {
    const auto* end = entry.kind == tree::Kind::link ? files.follow(path) : nullptr;
    if (end != nullptr && end->kind == tree::Kind::file) result.put(path, *end);
  }
  return result;
}

}  // namespace rootsmith::builtins
