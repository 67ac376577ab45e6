#pragma once

#include "yaml/shape.hpp"
#include "yaml/value.hpp"

namespace rootsmith::spec {

using yaml::Location;
using yaml::Shape;
using yaml::Value;

}  // namespace rootsmith::spec
