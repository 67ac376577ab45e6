#pragma once

#include "audit/inputs/input.hpp"

// Wheels as pip installs them.
namespace rootsmith::audit {

// Below the top of an input that is laid out so.
inline constexpr auto site_packages = "lib/python/site-packages";

// The folder NAME.dist-info at the top of these files, or empty.
std::string wheel_metadata(const tree::Tree& files);

// From its file's name, as pip goes by that. If the name is no wheel's, from the text of its WHEEL file.
Package describe_wheel(const std::string& file_name, const std::string& metadata_folder,
                       std::string_view wheel_file);

// Moves a wheel's files to where pip puts them in an environment. Throws Error where pip would refuse.
void install_wheel(Input& wheel, const std::string& file_name);

// pip writes a link as a small file that holds the link's target.
tree::Tree without_links(tree::Tree files, tree::Contents& contents);

}  // namespace rootsmith::audit
