#include <algorithm>

#include "builtins/functions.hpp"
#include "builtins/relocation.hpp"

namespace rootsmith::builtins {

tree::Tree embed_sysroot(Context& context) {
  auto system = context.take("sysroot");
  relocate_pkg_config(system, context.contents);
  // Where the sysroot lacks a file, QEMU shows the host's. The host's cache would lead to the host's
  // libraries.
  system.put("etc/ld.so.cache", tree::Entry::file(context.contents.add_text("")));
  const auto triple = context.word("triple");
  tree::Tree half;
  half.overlay(system, triple + "/sysroot");
  const auto is_libgcc = [](const auto& item) { return item.first.ends_with("/libgcc_s.so.1"); };
  // Every real system has libgcc_s. Ours stands in only for a sysroot that lacks it.
  if (context.parameters.at("shared_runtimes") || std::ranges::none_of(system.entries(), is_libgcc))
    half.overlay(context.take("compilers").subtree(triple + "/runtime"), triple + "/runtime");
  return half;
}

}  // namespace rootsmith::builtins
