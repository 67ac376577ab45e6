#include "builtins/functions.hpp"

namespace rootsmith::builtins {

tree::Tree over_base(Context& context) {
  auto system = context.take("base");
  for (const auto& [path, entry] : context.inputs.at("files").entries()) {
    if (entry.kind != tree::Kind::directory || system.follow(path) == nullptr) system.put(path, entry);
  }
  return system;
}

}  // namespace rootsmith::builtins
