#pragma once

#include "packages/resolving.hpp"

namespace rootsmith::packages {

// The lock's section for image.base. Sorted, it holds "config", "image" (the manifest), then the layers.
inline const std::string base_section = "base";

Digest request_digest(const spec::BaseImage& base);
std::vector<lock::Package> pin_base_image(const spec::BaseImage& base, Context& context);
// As the paragraphs of dpkg's database. Throws if it has no dpkg.
Strings packages_of_base(const lock::Section& base, Context& context);

}  // namespace rootsmith::packages
