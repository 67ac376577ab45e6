#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"

namespace rootsmith::builtins {

tree::Tree merge_packages(Context& context) {
  const auto selection = Selection::in(context);
  const auto will_go = [&](const std::string& path) { return selection.drops(path); };
  return selection.apply(
      packages::merge(take_packages(context), context.contents, context.word("prefix"), will_go));
}

}  // namespace rootsmith::builtins
