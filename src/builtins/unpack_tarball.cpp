#include "archive/unpack.hpp"
#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"

namespace rootsmith::builtins {

tree::Tree unpack_tarball(Context& context) {
  archives::Reader reader(context.archive());
  return Selection::in(context).apply(archives::unpack(reader, context.contents));
}

}  // namespace rootsmith::builtins
