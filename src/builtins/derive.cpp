#include "derive/derive.hpp"
#include "base/error.hpp"
#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"
#include "builtins/relocation.hpp"

namespace rootsmith::builtins {
namespace {

tree::Tree derived(Context& context, bool refuses_newer_names) {
  auto sysroot = relocate_sysroot(context.take("files"), context.contents).tree;
  try {
    sysroot = derive::derive_sysroot(std::move(sysroot), target_from(context.parameters.at("target")),
                                     context.contents, refuses_newer_names);
  } catch (const Error& error) {
    throw UsageError(error.what(), error.remedy());
  }
  return relocate_sysroot(std::move(sysroot), context.contents).tree;
}

}  // namespace

tree::Tree derive_glibc(Context& context) {
  auto sysroot = derived(context, context.parameters.value("refuses", false));
  if (context.parameters.value("locales", false) && sysroot.find(derive::base_folder) != nullptr) {
    // Programs run with the real glibc's folder as their root. Without these files, QEMU would show them the
    // host's locales, in the host's byte order.
    const auto locales = derive::base_folder + "/usr/lib/locale";
    sysroot.overlay(sysroot.subtree("usr/lib/locale"), locales);
    sysroot.put(locales + "/locale-archive", tree::Entry::file(context.contents.add_text("")));
  }
  return sysroot;
}

tree::Tree derive_lenient_glibc(Context& context) { return derived(context, false); }

}  // namespace rootsmith::builtins
