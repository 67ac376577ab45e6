#include "target/libc.hpp"

#include "recipe/recipe.hpp"
#include "recipe/shapes.hpp"
#include "yaml/validate.hpp"

namespace rootsmith::target {
namespace {

yaml::Shape libc_shape() {
  using namespace recipe::shapes;
  const auto version = record({
      field("file", text(), "The library that has it; the loader by default"),
      required("mark", text("^.+$", "some text"), "The bytes to look for"),
      required("pattern", text(), "For the string that has the mark, with the version as its group"),
  });
  const auto habits = one_of({
      "searches-library-path-first",  // LD_LIBRARY_PATH comes before any run path.
      "hands-down-each-run-path",     // Libraries inherit DT_RUNPATH too.
      "always-searches-system",       // It ignores -z nodefaultlib.
      "ignores-filters",              // It loads nothing for DT_FILTER or DT_AUXILIARY.
      "ignores-sonames",              // It knows a loaded library by the name that it was needed by.
      "knows-only-origin",            // It drops a run path with any $ word but ORIGIN.
      "takes-first-file",             // It does not pass over a library for another machine.
      "lacks-ifunc",                  // It resolves no ifunc.
      "lacks-static-tls",             // It cannot dlopen a library with initial-exec TLS.
  });
  return record({
      required("schema", format_version(), "The version of this format: 1"),
      required("system", text("^[a-z]+$", "lower-case letters"), "Its word in a triple"),
      field("usual", flag(), "A machine has it if no other is named"),
      field("sonames", words(), "Patterns for the libraries that show that a file was linked with it"),
      field("own_names", words(), "Patterns for the libraries that its loader takes for itself"),
      field("loader", list_of(habits), "How its loader differs from the usual one"),
      field("version", version, "Where its files state their version"),
      field("variables", variables(), "For recipes"),
      field("ports", map_of(port_shape()), "By machine, where the machine's own file says nothing of it"),
  });
}

}  // namespace

yaml::Shape port_shape() {
  using namespace recipe::shapes;
  return record({
      required("loader", text("^/[^/]+/.+$", "an absolute path"), "Its dynamic loader"),
      field("variables", variables(), "For recipes, over the others"),
  });
}

std::vector<LibcFile> read_libcs(const std::vector<fs::path>& recipe_folders) {
  static const auto shape = libc_shape();
  auto folders = recipe_folders;
  folders.push_back(shipped_path("recipes/libcs"));
  std::vector<LibcFile> all;
  for (const auto& [name, files] : recipe::files_named("libc.yaml", folders)) {
    auto root = yaml::read_yaml(files.front());
    validate(root, shape);
    check_complete(root, shape);
    const auto& version = root["version"];
    const Libc libc{name,
                    root["system"].text,
                    root["usual"].flag_or(false),
                    root["sonames"].texts(),
                    root["own_names"].texts(),
                    root["loader"].texts(),
                    version["file"].text,
                    version["mark"].text,
                    version["pattern"].text};
    for (const auto& other : all) {
      if (other.libc.system == libc.system || (other.libc.is_usual && libc.is_usual))
        throw root.where.error(name + " would take the place of " + other.libc.name + " in a triple",
                               "Give one of them another 'system', and no 'usual'.");
    }
    all.insert(libc.is_usual ? all.begin() : all.end(), {libc, root});
  }
  if (!all[0].libc.is_usual) throw all[0].root.where.error("no libc is the usual one", "Set 'usual: true'.");
  return all;
}

const Libc& usual_libc() {
  static const auto libc = read_libcs({}).front().libc;
  return libc;
}

}  // namespace rootsmith::target
