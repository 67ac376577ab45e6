#include "builtins/functions.hpp"
#include "oci/whiteouts.hpp"

namespace rootsmith::builtins {

tree::Tree unpack_layers(Context& context) {
  tree::Tree system;
  for (const auto& layer : context.downloads) oci::apply_layer(system, layer, context.contents);
  return system;
}

tree::Tree unpack_layers_without_attributes(Context& context) {
  tree::Tree system;
  for (const auto& layer : context.downloads) oci::apply_layer(system, layer, context.contents, {}, false);
  return system;
}

}  // namespace rootsmith::builtins
