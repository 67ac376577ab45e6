#pragma once

#include "spec/shape.hpp"

namespace rootsmith::spec {

const Shape& spec_schema();
const Shape& catalogue_schema();

}  // namespace rootsmith::spec
