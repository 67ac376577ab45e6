#include "builtins/base_image.hpp"
#include "builtins/functions.hpp"

namespace rootsmith::builtins {

tree::Tree image_environment(Context& context) {
  return context.only_file("environment", Json(config_over_base(context).env).dump());
}

}  // namespace rootsmith::builtins
