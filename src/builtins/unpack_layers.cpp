#include "builtins/functions.hpp"
#include "oci/whiteouts.hpp"

namespace rootsmith::builtins {

tree::Tree unpack_layers(Context& context) {
  tree::Tree system;
  for (const auto& layer : context.downloads)
    oci::apply_layer(system, {layer, context.reading}, context.contents);
  return system;
}

}  // namespace rootsmith::builtins
