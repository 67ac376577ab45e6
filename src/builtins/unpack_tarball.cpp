#include "archive/unpack.hpp"
#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"

namespace rootsmith::builtins {

tree::Tree unpack_tarball(Context& context) {
  archives::Reader reader(context.downloads.at(0));
  return Selection::in(context).apply(archives::unpack(reader, context.contents));
}

}  // namespace rootsmith::builtins
