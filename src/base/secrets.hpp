#pragma once

#include <string>

// The secrets that this process knows of. A graph has only a stand-in for one, which a command's start fills
// in.
namespace rootsmith::secrets {

// From here on, `hidden` takes it out of any text.
void remember(const std::string& value);

// Remembers a variable's value, and returns its stand-in. `owner` tells variables of one name apart.
std::string withhold(const std::string& name, const std::string& owner, const std::string& value);

bool has_stand_in(std::string_view text);
// With the value for each stand-in. That of a manifest comes from this process's variable of the same name.
// Without one, it throws UsageError, or if `strictly` is false leaves the stand-in.
std::string revealed(std::string text, bool strictly = true);

bool any_known();
// Fit for a log or a message.
std::string hidden(std::string text);
// Throws UsageError if a record would give one away.
void require_none_in(const std::string& text, const std::string& record);

}  // namespace rootsmith::secrets
