#pragma once

#include <functional>

#include "action/step.hpp"

namespace rootsmith::action {

// Returns the JSON whose hash is the action's key. A command's files appear as their digests.
Json describe(const Action& action, const InputDigests& inputs);
Digest key_of(const Json& described);

// A key hashes the trees of a step's inputs. A recipe key hashes their recipe keys instead, so it is known
// before anything is fetched or built. Results from other machines are looked up by it.
std::map<const Step*, Digest> recipe_keys(const std::vector<StepPtr>& targets);

// The fields in which two described actions differ, such as "arguments", "inputs/0" or
// "files/recipe/build.sh".
std::set<std::string> changed_fields(const Json& before, const Json& after);

// Convert an action's work to and from the JSON that describe() has under "command" or "builtin". `text_of`
// returns a file's text by its digest.
Json work_to_json(const std::variant<Builtin, Command>& work);
std::variant<Builtin, Command> work_from_json(const Json& json,
                                              const std::function<std::string(const std::string&)>& text_of);

bool has_secrets(const Command& command);
// Replaces the stand-ins in the command's environment and files, as secrets::revealed does.
Command with_secrets(Command command, bool strictly = true);

}  // namespace rootsmith::action
