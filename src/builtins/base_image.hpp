#pragma once

#include "builtins/builtin.hpp"
#include "oci/image.hpp"

namespace rootsmith::builtins {

struct Base {
  // The "config" object of its configuration.
  Json settings;
  std::vector<oci::Layer> layers;
};

// Reads a base image from the tree that the built-in `downloads` makes of its pins.
Base read_base(const tree::Tree& blobs, const tree::Contents& contents);

// The parameter `config`, with what it inherits from the input "base" if there is one.
oci::Config config_over_base(const Context& context);

}  // namespace rootsmith::builtins
