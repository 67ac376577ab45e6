#pragma once

#include "spec/yaml_names.hpp"

namespace rootsmith::spec {

const Shape& spec_schema();

}  // namespace rootsmith::spec
