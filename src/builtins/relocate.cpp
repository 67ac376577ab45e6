#include "base/progress.hpp"
#include "builtins/functions.hpp"
#include "builtins/relocation.hpp"

namespace rootsmith::builtins {

tree::Tree relocate(Context& context) {
  auto relocated = relocate_sysroot(context.take("files"), context.contents);
  for (const auto& link : relocated.dropped_links)
    progress::note(context.name + ": dropped a link that dangles or leaves the sysroot: " + link);
  return std::move(relocated.tree);
}

}  // namespace rootsmith::builtins
