#pragma once

#include "audit/inputs/input.hpp"

// What a system's own files say of it.
namespace rootsmith::audit {

// Where its loader looks. `usual` are the folders of a loader that is not told otherwise.
Strings loader_folders(const Input& root, const target::Architecture& architecture, const Strings& usual);
// Empty if no libc is found.
std::string libc_version_of(const Input& root, const target::Architecture& architecture,
                            const Strings& folders);

}  // namespace rootsmith::audit
