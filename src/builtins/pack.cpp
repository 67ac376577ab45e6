#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"

namespace rootsmith::builtins {

std::string pack_implementation(const Json& parameters) {
  return archives::compressor_version(compression_from(parameters.at("compression")));
}

tree::Tree pack(Context& context) {
  const auto packed = oci::write_layer(
      context.take("files"), context.contents, compression_from(context.parameters.at("compression")),
      context.threads, context.parameters.value("level", archives::usual_zstd_level));
  tree::Tree result;
  result.put(packed.diff_id.hex(), tree::Entry::file(packed.compressed));
  return result;
}

tree::Tree pack_at_usual_level(Context& context) {
  context.parameters.erase("level");
  return pack(context);
}

}  // namespace rootsmith::builtins
