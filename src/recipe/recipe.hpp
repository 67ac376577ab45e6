#pragma once

#include <map>
#include <memory>

#include "recipe/variables.hpp"
#include "yaml/shape.hpp"

namespace rootsmith::recipe {

using yaml::Location;
using yaml::Shape;
using yaml::Value;

// NAME/recipe.yaml, with what it extends merged in. docs/recipes.md has its keys.
struct Recipe {
  std::string name;
  Value root;

  // Where the lock pins its source or its packages.
  std::string section() const { return root["section"].text_or(name); }
  // Throws UsageError unless the recipe names the variable that a spec sets.
  void require_reads(const Value& setting) const;
  // Throws UsageError, at `asked`, if the recipe has no step of that name.
  const Value& step(const std::string& step_name, const Location& asked) const;
  // Oldest first.
  Strings versions() const;
  // The newest listed version that is `given` or starts with it: 19 is 19.1.7. Else `given` itself.
  std::string whole_version(const std::string& given) const;
  // Adds the recipe's own variables where they are not set already, and then applies its `choices`.
  Variables complete(Variables variables) const;
};

// The file that `text` names, from the folder of the recipe that has `value`, or else from the shipped
// recipes' folder. Throws UsageError.
fs::path recipe_file(const Value& value, const std::string& text);

// Whether the whole value comes from shipped recipes, and no part from the spec's own folders.
bool is_all_shipped(const Value& value);

// Each FOLDER/NAME/FILE and FOLDER/GROUP/NAME/FILE, by NAME and in the folders' order.
using FilesByName = std::map<std::string, std::vector<fs::path>>;
FilesByName files_named(const std::string& file, const std::vector<fs::path>& folders);

// The recipes of some folders, then the shipped ones. The first of a name wins.
class Recipes {
 public:
  static std::shared_ptr<const Recipes> in(const std::vector<fs::path>& folders);

  bool has(const std::string& name) const { return files_.contains(name); }
  // Throws UsageError, at `asked`, if there is none.
  const Recipe& at(const std::string& name, const Location& asked) const;
  // The recipes that have a `library` section, sorted by name.
  std::vector<const Recipe*> libraries() const;

 private:
  explicit Recipes(std::vector<fs::path> folders);
  Value read(const std::string& name, const Location& asked, std::vector<fs::path> open) const;

  FilesByName files_;
  mutable std::map<std::string, Recipe> read_;
};

// A step of a recipe, as a spec asks for it.
struct Use {
  std::string recipe;
  std::string step = "install";
  // Where the lock pins its source or its packages.
  std::string section;
  Variables settings;
  // Added to the step's own: its environment, and the files beside its script.
  std::map<std::string, std::string> environment;
  std::map<std::string, std::string> files;
  Location where;

  std::string version() const { return join(settings.words("VERSION", where), ""); }
  bool asks_as(const Use& other) const {
    return std::tie(section, settings, environment, files) ==
           std::tie(other.section, other.settings, other.environment, other.files);
  }
  Use at_step(const std::string& name) const {
    auto other = *this;
    other.step = name;
    return other;
  }
};

// What a step's root is made of: "RECIPE", "RECIPE.STEP", ".STEP" of the same recipe, or one of these.
struct Reference {
  enum class Kind { step, source, packages, libc, libc_headers, toolchain, host_compiler, collected, runner };

  explicit Reference(const std::string& text);

  Kind kind = Kind::step;
  // Empty for the same recipe.
  std::string recipe;
  std::string step = "install";
};

}  // namespace rootsmith::recipe
