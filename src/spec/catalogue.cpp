#include "spec/catalogue.hpp"

#include <fmt/format.h>

#include "spec/recipe_variables.hpp"
#include "yaml/suggest.hpp"

namespace rootsmith::spec {
namespace {

std::string text_of_file(const Value& name) {
  return name ? read_file(recipe::recipe_file(name, name.text)) : "";
}

Use proof_of(const Value& program, const Library& library, const Variables& variables) {
  const auto name = "proof" + fs::path(program.text).extension().string();
  if (name != "proof.c" && variables.words("CXX", program.where).empty())
    throw library.build.where.error(library.name + " needs a C++ compiler",
                                    "Add c++ to the compiler's 'languages'.");
  auto proof = library.build.at_step("proof");
  proof.files = {{name, text_of_file(program)}};
  return proof;
}

Use tests_of(const Value& script, const Library& library, const Location& asked) {
  if (!script) throw asked.error(fmt::format("the recipe {} has no 'tests'", library.name), "Remove 'test'.");
  auto tests = library.build.at_step("tests");
  tests.files["script"] = text_of_file(script);
  return tests;
}

}  // namespace

const Recipe& library_recipe(const Recipes& recipes, const std::string& name, const std::string& asked) {
  Strings known;
  for (const auto* recipe : recipes.libraries()) {
    if (recipe->name == name) return *recipe;
    known.push_back(recipe->name);
  }
  throw UsageError(asked + ": the catalogue has no library '" + name + "'",
                   yaml::suggest(name, known) + " For one of your own, give 'build' and 'source'.");
}

void apply_recipe(const Recipe& recipe, const Value& entry, const Strings& needs, const Spec& spec,
                  Library& library) {
  const auto& known = recipe.root["library"];
  auto& use = library.build;
  use.settings.update({{"SYSTEM", {known["build"].text}},
                       {"LINKAGE", {entry["shared"].flag_or(false) ? "shared" : "static"}},
                       {"LINKS", known["links"].texts()},
                       {"LINKS_WITH", {}}});
  if (!entry["subdirectory"]) use.settings["SUBDIRECTORY"] = word_or_none(known["subdirectory"].text);
  use.settings["MARKED_HEADERS"] = known["marked_headers"].texts();
  for (const auto& need : known["needs"].items) library_recipe(*spec.recipes, need.text, need.where.text());
  for (const auto* other : spec.recipes->libraries()) {
    if (std::ranges::count(needs, other->name) > 0)
      append(use.settings["LINKS_WITH"], other->root["library"]["links"].texts());
  }

  auto variables = variables_of(spec, use);
  if (const auto reason = join(variables["UNFIT"], " "); !reason.empty()) {
    throw entry.where.error(
        fmt::format("{} cannot be built for {}: {}", library.name, spec.target->triple, reason),
        "Remove it, and any library that needs it.");
  }
  auto flags = variables.expand(known["flags"]);
  for (auto& recommended : library.recommended) {
    recommended.flags = variables.expand(known["recommends"][recommended.name]);
    append(flags, recommended.flags);
  }
  append(flags, use.settings["FLAGS"]);
  use.settings["FLAGS"] = flags;
  use.files["script"] = text_of_file(known["script"]);
  for (const auto& [name, text] : variables.expand_map(known["env"]))
    use.files["variables"].insert(0, name + "=" + text + '\0');
  append(library.allow_functions, variables.expand(known["allow_functions"]));
  append(library.allow_files, variables.expand(known["allow_files"]));
  library.proof = proof_of(known["proof"], library, variables);
  if (entry["test"].flag_or(false)) library.tests = tests_of(known["tests"], library, entry["test"].where);
}

}  // namespace rootsmith::spec
