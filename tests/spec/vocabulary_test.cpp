#include "recipe/vocabulary.hpp"

#include <set>

#include "spec/recipe_variables.hpp"
#include "spec/shipped.hpp"
#include "spec_folder.hpp"
#include "support/programs.hpp"

namespace rootsmith::spec {
namespace {

std::string in_project(const std::string& script) { return test::shell(script, ROOTSMITH_SOURCE_DIR); }

TEST_CASE(
    "each variable that the code hands to recipes, or that a shipped file reads, is in the table or its "
    "own") {
  // In C++ code, a variable is recognized as an upper-case name in quotes that is given a value.
  const auto named = split(in_project(R"x({
    grep -rohP '(\{|settings\[)"\K[A-Z][A-Z0-9_]+(?="(,\s|\] =))' src/{plan,spec,recipe}
    git grep -ohP '@\K[A-Z][A-Z0-9_]*(?=(:[^@A-Za-z]?)?@)' recipes targets specs/sysroots
    git grep -hoP '^  \K[A-Z][A-Z0-9_]+(?=:)' targets; } | sort -u)x"),
                           '\n');
  REQUIRE(named.size() > 100);
  // These need no entry in the table: sed fills in ID, and the others are in a release's environment.
  std::set<std::string> own{"ID", "ROOTSMITH_NAME", "ROOTSMITH_VERSION", "ROOTSMITH_COMMIT"};
  for (const auto& [name, files] : recipe::files_named("recipe.yaml", {shipped_path("recipes")})) {
    const auto& root = Recipes::in({})->at(name, {}).root;
    for (const auto& variable : root["variables"].items) own.insert(variable.key);
    for (const auto& option : root["options"].items)
      own.insert({option["variable"].text_or(upper_case(option.key)), option["others"].text});
    for (const auto& choice : root["choices"].items) {
      for (const auto& word : choice.items) std::ranges::copy(word.keys(), std::inserter(own, own.end()));
    }
  }
  Strings unknown;
  std::ranges::copy_if(named, std::back_inserter(unknown), [&](const auto& name) {
    return recipe::find_term(name) == nullptr && !own.contains(name);
  });
  CAPTURE(unknown);
  CHECK(unknown.empty());
}

TEST_CASE("the variables of every tool of every shipped spec have their types") {
  Strings addresses{"armv5-linux-gnueabi", "armv6-linux-gnueabihf", "ppc64-linux-gnu", "i686-linux-musl"};
  for (const auto& file : shipped_specs()) addresses.push_back(file.stem());
  std::set<std::string> wrong;
  for (const auto& address : addresses) {
    for (const auto& spec : load_all(address)) {
      for (const auto& tool : spec.tools) {
        const auto variables = variables_of(spec, tool);
        for (const auto& [name, words] : variables.all()) {
          const auto* term = recipe::find_term(name);
          if (term != nullptr && !recipe::has_type(words, term->type)) wrong.insert(name);
        }
      }
    }
  }
  CAPTURE(wrong);
  CHECK(wrong.empty());
}

TEST_CASE_METHOD(SpecFolder, "a variable of the wrong type, or from elsewhere, is explained") {
  write("mine/aarch64.yaml", replace_all(read_file(shipped_path("targets/aarch64.yaml")),
                                         "KERNEL_ARCH: arm64", "KERNEL_ARCH: [a, b]"));
  CHECK_THAT(refusal(on_centos + "targets: [mine]\n"),
             Catch::Contains("KERNEL_ARCH takes one word, and has 2"));
  write("mine/tool/recipe.yaml", "schema: 1\nsteps: {install: {write: [{path: a, text: '@LINKS@'}]}}\n");
  CHECK_THAT(refusal(on_centos + "recipes: [mine]\ntools: [tool]\n"),
             Catch::Contains("It comes only from a library's entry."));
}

TEST_CASE("no code but the table of spellings names a compiler, one of its tools or musl") {
  // Comments may name them. The other exceptions name a file format, or a library that programs need.
  const auto naming = in_project(
      R"x(git grep -iE 'gcc|clang|llvm|binutils|gdb|musl|"glibc" *[=!]=|[=!]= *"glibc"' src ':!src/recipe/spellings.hpp' |
    sed -E 's,//.*,,; s/libgcc(_s)?|__clang__|pragma clang|LLVM bitcode|rule == "glibc"//g' |
    grep -iE ':.*(gcc|clang|llvm|binutils|gdb|musl|"glibc")' || true)x");
  CAPTURE(naming);
  CHECK(naming.empty());
}

}  // namespace
}  // namespace rootsmith::spec
