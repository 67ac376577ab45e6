#pragma once

#include <stop_token>

#include "action/step.hpp"
#include "store/store.hpp"

namespace rootsmith::execute {

// For each command, the guesses of the steps that wait for that command.
using Guesses = std::map<const action::Step*, std::vector<action::StepPtr>>;
Guesses guesses_in(const std::vector<action::StepPtr>& targets, const action::Results& given);

// Puts their results in the store, one at a time and on one thread, so as not to slow the command.
void work_on_guesses(const std::vector<action::StepPtr>& guesses, action::Results known, store::Store& store,
                     const std::stop_token& command_done);

}  // namespace rootsmith::execute
