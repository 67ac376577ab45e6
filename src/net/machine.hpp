#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

// Where this machine's own package managers get their packages.
namespace rootsmith::net {

// The addresses of apt's sources, in either format, that serve `main` for one of these suites.
Strings apt_addresses(const fs::path& apt_folder, const Strings& suites);

// The addresses that micromamba, mamba or conda reports for a channel.
Strings conda_addresses(const std::string& channel);

// The addresses in a variable such as GOPROXY, without the words "direct" and "off".
Strings proxy_addresses(const std::string& variable);

}  // namespace rootsmith::net
