#pragma once

#include "spec/spec.hpp"

namespace rootsmith::spec {

// Under the shipped specs/.
inline constexpr auto default_build_root = "../images/build-root.yaml";

// A use of a recipe at the version that a section of the spec asks for, or else at its newest.
// Its options have their defaults.
Use use_of(const Spec& spec, const std::string& recipe, const Value& asked);
// The same, with what is `given` for those `options`.
Use use_of(const Spec& spec, const std::string& recipe, const Value& asked, const Value& options,
           const Value& given);

// Adds the sources and package sets that a use needs, with those of the recipes that it names.
// `asked` is the spec's section, with its `source` and `patches`.
void add_inputs(const Use& use, const Value& asked, Spec& spec);

// Adds the build root and the emulator, where they are needed.
void add_sandbox_inputs(const Value& root, Spec& spec);

}  // namespace rootsmith::spec
