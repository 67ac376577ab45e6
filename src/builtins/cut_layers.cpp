#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"
#include "oci/whiteouts.hpp"

namespace rootsmith::builtins {
namespace {

// A package's layer follows from its name alone, so changing one package leaves the other layers as they
// were. With a count of 4, and if "bash" hashes to 3 and "sed" to 2:
//   2/bin/sed       as its package ships it
//   3/bin/bash      likewise
//   4/etc/passwd    made or changed by a script, so in the last layer, with the whiteouts
std::map<std::string, unsigned> layers_of_shipped_files(const tree::Tree& system,
                                                        const std::vector<packages::Unpacked>& all,
                                                        unsigned count) {
  std::map<std::string, unsigned> layer_of;
  for (const auto& [package, unpacked] : all) {
    const auto data = unpacked.subtree("data");
    const unsigned layer = sha256(package.name).bytes[0] % count;
    for (const auto& [path, entry] : data.entries()) {
      const auto place = system.resolve(path, false);
      const auto* present = place && entry.kind == tree::Kind::file ? system.find(*place) : nullptr;
      if (present != nullptr && *present == entry) layer_of.emplace(*place, layer);
    }
  }
  return layer_of;
}

}  // namespace

tree::Tree cut_layers(Context& context) {
  const unsigned count = std::max(context.parameters.at("count").get<unsigned>(), 1U);
  const auto system = context.take("rootfs");
  const auto layer_of = layers_of_shipped_files(system, take_packages(context), count);
  const auto base = context.take_or_empty("base");
  tree::Tree layers;
  for (unsigned layer = 0; layer <= count; ++layer) {
    const auto belongs = [&](const std::string& path, const tree::Entry& entry) {
      if (const auto* below = base.find(path); below != nullptr && *below == entry) return false;
      const auto found = layer_of.find(path);
      return (found == layer_of.end() ? count : found->second) == layer;
    };
    auto files = system.filter(belongs);
    if (layer == count) oci::add_whiteouts(files, base, system, context.contents);
    layers.overlay(files, std::to_string(layer));
  }
  return layers;
}

}  // namespace rootsmith::builtins
