#include <fmt/format.h>

#include "base/error.hpp"
#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {

tree::Tree check_packages(Context& context) {
  const auto subdirectory = tree::normalize(context.word("subdirectory"));
  const auto all = take_packages(context);
  const auto whole = packages::merge(all, context.contents, "/", [](const auto&) { return true; });
  const auto inside = whole.resolve(subdirectory).value_or(subdirectory) + "/";
  for (const auto& each : all) {
    const auto files = packages::merge({each}, context.contents, "/");
    const auto lands_inside = [&](const auto& item) {
      return whole.resolve(item.first, false).value_or("").starts_with(inside);
    };
    if (files.empty() || std::ranges::any_of(files.entries(), lands_inside)) continue;
    throw UsageError(fmt::format("{} has no file in '{}', so none would be in the sysroot", each.package.name,
                                 subdirectory),
                     "Take a package that is made for this sysroot, or build the library under 'libraries'.");
  }
  return {};
}

}  // namespace rootsmith::builtins
