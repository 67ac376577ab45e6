#pragma once

#include "base/text.hpp"
#include "tree/tree.hpp"

namespace rootsmith::builtins {

// Copies those of the named locales that `system` has into `sysroot`, each as a folder. A locale may come
// from glibc's locale-archive, or from the template of that archive which Enterprise Linux ships.
void add_locales(tree::Tree& sysroot, const tree::Tree& system, const Strings& names,
                 tree::Contents& contents);

}  // namespace rootsmith::builtins
