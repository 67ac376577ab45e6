#pragma once

#include "audit/inputs/open.hpp"

// Container images as inputs: one for each platform, with its layers laid over each other.
namespace rootsmith::audit {

bool is_image_reference(const std::string& path);
std::vector<Input> pull_images(const std::string& reference, const Opening& opening);

// Whether these are the files of an OCI layout, or of `docker save`.
bool holds_images(const tree::Tree& files);
// From such a folder or archive.
std::vector<Input> read_images(const fs::path& path, const Opening& opening);

}  // namespace rootsmith::audit
