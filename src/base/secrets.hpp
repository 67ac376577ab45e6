#pragma once

#include <string>

// The secrets that this process knows. A graph holds only a stand-in for each, which is replaced by the value
// when a command starts.
namespace rootsmith::secrets {

// Registers a secret, so that `hidden` removes it from any text.
void remember(const std::string& value);

// Remembers a variable's value, and returns its stand-in. `owner` tells variables of one name apart.
std::string withhold(const std::string& name, const std::string& owner, const std::string& value);

bool has_stand_in(std::string_view text);
// Replaces each stand-in by its value. A stand-in from a manifest takes the environment variable of the same
// name. If that is unset, this throws UsageError, or keeps the stand-in if `strictly` is false.
std::string revealed(std::string text, bool strictly = true);

bool any_known();
// Replaces each known secret by "***", for a log or a message.
std::string hidden(std::string text);
// Throws UsageError if `text` contains a secret. `record` names the text in the message.
void require_none_in(const std::string& text, const std::string& record);

}  // namespace rootsmith::secrets
