#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"

namespace rootsmith::builtins {

std::string pack_implementation(const Json& parameters) {
  return archives::compressor_version(compression_from(parameters.at("compression")));
}

tree::Tree pack(Context& context) {
  archives::ZstdSettings zstd;
  zstd.level = context.parameters.value("level", zstd.level);
  zstd.window_log = context.parameters.value("window_log", zstd.window_log);
  const auto packed =
      oci::write_layer(context.take("files"), context.contents,
                       compression_from(context.parameters.at("compression")), context.threads, zstd);
  tree::Tree result;
  result.put(packed.diff_id.hex(), tree::Entry::file(packed.compressed));
  return result;
}

tree::Tree pack_in_usual_window(Context& context) {
  context.parameters.erase("window_log");
  return pack(context);
}

tree::Tree pack_at_usual_level(Context& context) {
  context.parameters.erase("level");
  return pack_in_usual_window(context);
}

}  // namespace rootsmith::builtins
