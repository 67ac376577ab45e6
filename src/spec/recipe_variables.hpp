#pragma once

#include "spec/spec.hpp"

namespace rootsmith::spec {

// Whether its glibc is too old for indirect functions.
bool lacks_ifunc(const target::Target& target);

// Returns the architectures whose programs the spec runs under QEMU.
std::vector<const target::Architecture*> emulated_architectures(const Spec& spec);

// The facts of a target, and its own variables.
Variables target_variables(const target::Target& target, const Location& where);

// All that a recipe's text may name. Later ones win: the spec's facts, its target's variables, the
// use's settings. The recipe's own come in where those leave a gap.
Variables variables_of(const Spec& spec, const Use& use);

}  // namespace rootsmith::spec
