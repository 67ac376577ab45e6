#pragma once

#include "spec/spec.hpp"

// A recipe's versions, and their sources.
namespace rootsmith::spec {

// The recipe that lists Debian's suites, and applies a source package's patches.
inline constexpr auto debian_source_recipe = "debian-source";

// The newest of a recipe's versions that is no newer than `version`, or else its oldest. Blank if it has
// none.
const Value& nearest_version(const Recipe& recipe, const std::string& version);

// The source that a section of the spec asks for: its own, or that version of the recipe's. Throws
// UsageError.
Source source_of(const Recipes& recipes, const Recipe& recipe, const std::string& version,
                 const Value& asked);

// Throws UsageError if that version of the recipe is too old for target.cpu.
void check_knows_cpu(const Recipe& recipe, const std::string& version, const target::Target& target,
                     const Location& where);
bool knows_cpu(const Recipe& recipe, const std::string& version, const target::Target& target);

// Throws UsageError if target.cpu is too old for what that step builds.
void check_runs_on_cpu(const Recipe& recipe, const Use& use, const target::Target& target);

}  // namespace rootsmith::spec
