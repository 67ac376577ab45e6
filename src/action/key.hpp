#pragma once

#include <functional>

#include "action/step.hpp"

namespace rootsmith::action {

// Exactly what a key is the hash of. A command's files stand as their digests.
Json describe(const Action& action, const InputDigests& inputs);
Digest key_of(const Json& described);

// A recipe key has its inputs' recipe keys where a key has their trees. So it is known before anything is
// fetched or made, and results from other machines go by it.
std::map<const Step*, Digest> recipe_keys(const std::vector<StepPtr>& targets);

// The fields in which two described actions differ, such as "arguments", "inputs/0" or
// "files/recipe/build.sh".
std::set<std::string> changed_fields(const Json& before, const Json& after);

// As describe() has it, under "command" or "builtin", and back. `text_of` gives a file by its digest.
Json work_to_json(const std::variant<Builtin, Command>& work);
std::variant<Builtin, Command> work_from_json(const Json& json,
                                              const std::function<std::string(const std::string&)>& text_of);

bool has_secrets(const Command& command);
// With their values for their stand-ins, as secrets::revealed gives them.
Command with_secrets(Command command, bool strictly = true);

}  // namespace rootsmith::action
