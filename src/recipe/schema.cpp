#include "recipe/schema.hpp"

#include "recipe/shapes.hpp"

namespace rootsmith::recipe {
namespace {

using namespace shapes;

Shape recipe_environment() {
  return map_of(numeric(text()), "^[A-Za-z_@][A-Za-z0-9_@]*$", "a variable's name");
}

Shape recipe_version() {
  return with_fields(
      record(unpacking_fields()),
      {
          field("package", text(), "Debian's source package"),
          field("suite", text(), "The suite to take it from, with its patches and security updates"),
          field("repository", repository(), "Where to take only its upstream tarball from"),
          field("include", list_of(tree_path()), "Patterns for the only paths that the build needs"),
          field("until", tree_path(), "The member of the tarball from which on the build needs nothing"),
          field("source", download(), "A tarball, instead of a source package"),
          field("seen", text("^[0-9]{4}-[0-9]{2}-[0-9]{2}$", "a day, as YYYY-MM-DD"),
                "A day on which the mirror had that tarball, for its snapshots"),
          field("patches", list_of(text()), "Patches for this very tarball"),
          field("needs", map_of(version()), "The versions of the recipes that it is built with"),
          field("newest_cpu", map_of(text()), "By architecture, the newest level that it knows, or none"),
      });
}

Shape recipe_suite() {
  return record({
      required("main", repository(), "Its repository"),
      field("security", repository(), "That of its security updates"),
  });
}

Shape recipe_patch() {
  return record({
      required("file", text(), "The patch"),
      field("from", version(), "The first version that needs it"),
      field("before", version(), "The first later version that does not"),
  });
}

Shape recipe_packages() {
  return record({
      required("repositories", list_of(repository()), "Where the packages come from"),
      required("packages", words(), "The packages"),
      field("recommended", words(), "Packages for new locks, which an older lock may lack"),
      field("supersedes", recipe_name(), "A recipe whose packages serve too, in a lock that has them"),
      field("for_target", flag(), "True takes the target's packages, and not the build machine's"),
      field("dependencies", flag(), "False takes the named packages alone"),
      field("include", list_of(tree_path()), "Patterns for the only paths to keep"),
      field("exclude", list_of(tree_path()), "Patterns for paths to leave out"),
      field("unpack_only_included", flag(), "Apply 'include' while unpacking"),
      field("unpack_without_debug_data", words(), "Patterns for packages whose debug data is never stored"),
      field("held", flag(), "'lock --update' moves them only when they are named"),
      field("prefix", text("^/", "an absolute path"), "Where they will be used, for conda's placeholders"),
  });
}

Shape recipe_step() {
  const auto part = record({
      required("use",
               text("^([a-z0-9][a-z0-9+-]*|[a-z0-9+-]*\\.[a-z0-9-]+)$", "RECIPE, RECIPE.STEP or .STEP"),
               "What to take"),
      field("from", tree_path(), "The folder or file of it to take"),
      field("at", tree_path(), "Where it goes"),
      field("ships", flag(), "Whether it ends up in a script's result"),
  });
  const auto written = record({
      required("path", tree_path(), "Its place"),
      field("template", text(), "A file to copy, with its variables filled in"),
      field("text", numeric(text()), "Its content, after the template's"),
      field("link", text(), "What a symbolic link holds"),
      field("executable", flag(), "Make it a program"),
  });
  return record({
      field("name", text(), "For people; RECIPE STEP by default"),
      field("root", list_of(or_just("use", part)), "What it starts from, later parts over earlier ones"),
      field("script", text(), "What bash runs in that root"),
      field("files", list_of(text()), "Files to put beside the script"),
      field("folder", tree_path(), "Where those go; recipe by default"),
      field("arguments", words(), "The script's arguments"),
      field("environment", recipe_environment(), "The script's environment"),
      field("emulate", flag(), "Let the script start programs for the target"),
      field("launch_from", tree_path(), "The toolchain in its root, whose launcher starts target programs"),
      field("builtin", text(), "A built-in to apply to the root, instead of a script"),
      field("parameters", map_of(one_or_list_of(numeric(text()))), "The built-in's parameters"),
      field("write", list_of(written), "Files to make, instead of a root"),
      field("oldest_cpu", map_of(text()), "By architecture, the oldest level that its result runs on"),
      field("for_any_host", flag(), "A native toolchain takes the cross toolchain's result"),
  });
}

Shape recipe_library() {
  return record({
      required("build", one_of({"cmake", "autotools", "meson", "script"}), "Its build system"),
      field("script", text(), "With 'build: script', the file that bash -e runs"),
      field("subdirectory", tree_path(), "The folder of the source that holds the project"),
      field("flags", words(), "Arguments for its build system, before the spec's"),
      field("env", recipe_environment(), "Environment variables, under the spec's"),
      field("needs", list_of(recipe_name()), "The libraries that it is built with"),
      field("recommends", map_of(words()), "Libraries that an older lock may lack, each with its flags"),
      field("lacks", map_of(text()), "What a distribution's build has and this one has not, with the reason"),
      field("marked_headers", words(), "Patterns for headers that bring its code into a program"),
      field("tests", text(), "The file that runs upstream's tests"),
      field("links", words(), "Its names for -l, each before those that it uses"),
      required("proof", text(), "A C or C++ program that links it, and succeeds"),
      field("allow_functions", words(), "Patterns for its functions that are chosen by CPU at run time"),
      field("allow_files", words(), "The same for its objects"),
  });
}

Shape recipe_option() {
  const auto name = text("^[A-Z][A-Z0-9_]*$", "a name in upper case");
  const auto some = one_or_list_of(numeric(text()));
  return record({
      required("type", one_of({"flag", "word", "words", "names", "arguments"}), "What a spec may write"),
      required("help", text(), "One line about it"),
      field("of", words(), "The words to choose from; for a flag, those for false and true"),
      field("default", some, "Its value if the spec gives none"),
      field("always", some, "Words that it has whatever the spec gives"),
      field("variable", name, "The variable that gets it; its name in upper case by default"),
      field("others", name, "A variable that gets the words which were not chosen"),
  });
}

std::vector<Shape> role_fields() {
  const auto when = field("when", variables(), "The condition on which this holds");
  const auto need = record({
      when,
      required("that", variables(), "The condition that must be met"),
      required("else", text(), "The error if it is not"),
      field("remedy", text(), "What the user can do"),
      field("at", text(), "The option, or the key of the spec, that the error points to"),
  });
  const auto part = record({
      required("use", text(), "RECIPE, RECIPE.STEP or .STEP"),
      when,
      field("each", text(), "A variable, for each of whose words it is installed"),
  });
  const auto adds = record({
      field("environment", recipe_environment(), "What 'activate' and an image set"),
      field("target_files", words(), "Patterns for its folders that hold the target's code"),
      field("allow_functions", words(), "Patterns for functions in those that are chosen by CPU at run time"),
      field("checks", words(), "Its steps that must pass with the finished toolchain"),
      field("dependencies",
            record({required("format", one_of({"cargo", "go"}), "That of the projects' lock files"),
                    field("projects", words(), "Their folders in the source; the outermost by default"),
                    required("check", text(), "Its step that fails if a lock file is stale")}),
            "The lock files whose packages a release's command is offered"),
  });
  return {
      field("provides", one_of({"libc", "compiler", "runner", "tool", "library"}), "Its role"),
      field("options", map_of(recipe_option(), "^[a-z][a-z0-9_]*$", "a name in lower case"),
            "What a spec can set"),
      field("variants", list_of(record({when, required("recipe", recipe_name(), "The one to use instead")})),
            "The first that fits takes its place"),
      field("needs", list_of(need), "What it needs of the spec and the target"),
      field("replaces", list_of(recipe_name()), "The spec's sections for tools that it brings itself"),
      field("beside", variables(), "What it takes from the default compiler, and the value if there is none"),
      field("installs", list_of(or_just("use", part)),
            "What it lays over the toolchain; .install by default"),
      field("adds", adds, "What else the toolchain gains"),
  };
}

Shape whole_recipe() {
  const auto variables = shapes::variables();
  const auto rest = record({
      required("schema", format_version(), "The version of this format: 1"),
      field("description", text(), "One line about it"),
      field("extends", recipe_name(), "A recipe to start from"),
      field("section", recipe_name(), "Its section of the lock; its name by default"),
      field("licence", text(), "Of its source, as SPDX writes it"),
      field("cpe", one_or_list_of(cpe()), "Its names in the National Vulnerability Database"),
      field("linked", words(), "Patterns for its pins whose code is linked into programs"),
      field("library", recipe_library(), "What makes it one of the catalogue's libraries"),
      field("versions", map_of(recipe_version(), version().pattern, version().expected), "Its sources"),
      field("patches", list_of(recipe_patch()), "Patches for ranges of versions, whatever their source"),
      field("without_patches", map_of(text()), "Debian's patches to leave out, each with the reason"),
      field("suites", map_of(recipe_suite()), "In debian-source, the suites that a version can name"),
      field("packages", recipe_packages(), "Prebuilt packages"),
      field("oldest_glibc", version(), "The oldest glibc that its prebuilt target libraries work on"),
      field("variables", variables, "Defaults for its variables"),
      field("choices", map_of(map_of(variables)), "By variable and word, more words for other variables"),
      field("environment", recipe_environment(), "What its users' environment gets"),
      field("image_environment", recipe_environment(), "What only an image's gets"),
      field("steps", map_of(recipe_step(), "^[a-z0-9-]+$", "a name in lower case"), "What it builds"),
  });
  return with_fields(rest, role_fields());
}

}  // namespace

const Shape& recipe_schema() {
  static const auto schema = whole_recipe();
  return schema;
}

}  // namespace rootsmith::recipe
