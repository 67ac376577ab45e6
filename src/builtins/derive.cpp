#include "derive/derive.hpp"
#include "base/error.hpp"
#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"
#include "builtins/relocation.hpp"

namespace rootsmith::builtins {

tree::Tree derive_glibc(Context& context) {
  auto sysroot = relocate_sysroot(context.take("files"), context.contents).tree;
  try {
    sysroot = derive::derive_sysroot(std::move(sysroot), target_from(context.parameters.at("target")),
                                     context.contents);
  } catch (const Error& error) {
    throw UsageError(error.what(), error.remedy());
  }
  return relocate_sysroot(std::move(sysroot), context.contents).tree;
}

}  // namespace rootsmith::builtins
