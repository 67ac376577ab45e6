#pragma once

#include "action/key.hpp"
#include "store/store.hpp"

namespace rootsmith::execute {

using action::Results;
using action::Step;
using action::StepPtr;

}  // namespace rootsmith::execute
