#include "builtins/base_image.hpp"
#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"

namespace rootsmith::builtins {

tree::Tree image_layout(Context& context) {
  std::vector<oci::Layer> layers;
  if (context.inputs.contains("base")) layers = read_base(context.inputs.at("base"), context.contents).layers;
  for (const auto& comment : context.words("layers")) {
    for (const auto& [diff_id, entry] : context.inputs.at(comment).entries())
      layers.push_back({entry.content, Digest::from_hex(diff_id),
                        compression_from(context.parameters.at("compression")), comment});
  }
  return oci::write_layout(context.word("name"), config_over_base(context), layers, context.contents);
}

}  // namespace rootsmith::builtins
