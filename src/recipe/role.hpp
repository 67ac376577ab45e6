#pragma once

#include "recipe/variables.hpp"
#include "yaml/shape.hpp"

// What a recipe takes from a spec, and what it needs of it.
namespace rootsmith::recipe {

// The keys of a recipe that say how it fills its role.
inline constexpr const char* role_keys[]{"options", "variants", "needs", "replaces",
                                         "beside",  "installs", "adds"};

std::string role_provided(const yaml::Value& recipe);
std::string variable_of_option(const yaml::Value& option);

// A list of arguments for configure.
yaml::Shape arguments_shape();

// A recipe's `options`, as the fields of a record.
std::vector<yaml::Shape> option_shapes(const yaml::Value& options);

// Validates `given`, a map of lists, against the options, and unwraps single values. Throws UsageError.
yaml::Value checked_options(const yaml::Value& options, yaml::Value given, const std::string& path);

// A variable for each option, from `given` or else from its default. Defaults may name `facts`.
Variables option_variables(const yaml::Value& options, const yaml::Value& given, const Variables& facts);

// Whether each variable of the map has a word that fits one of its patterns:
//   {LIBC: glibc, LANGUAGES: [c++, fortran]}   the libc is that, and one of those languages is asked for
//   {CONDA: "*", UNFIT: []}                    the first has a word, and the second has none
//   {VERSION: ">=19"}, {GLIBC: "<2.17"}        versions are compared
bool holds(const yaml::Value& condition, const Variables& variables);
// Throws UsageError for a pattern that starts like a version bound, but is not a valid one.
void check_condition(const yaml::Value& condition);

// Throws UsageError for the first of a recipe's `needs` that is not met. It points into `asked`, the tool's
// section, or else into `spec`.
void check_needs(const yaml::Value& needs, const Variables& variables, const yaml::Value& asked,
                 const yaml::Value& spec);

}  // namespace rootsmith::recipe
