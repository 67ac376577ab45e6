#pragma once

#include "spec/spec.hpp"
#include "target/table.hpp"

namespace rootsmith::spec {

// With the base that the section `image` names. Either section may be absent.
void read_rootfs(const Value& section, const Value& image, const target::Table& targets, Spec& spec);

}  // namespace rootsmith::spec
