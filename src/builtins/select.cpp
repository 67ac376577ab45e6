#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"

namespace rootsmith::builtins {

tree::Tree select_files(Context& context) { return Selection::in(context).apply(context.take("files")); }

}  // namespace rootsmith::builtins
