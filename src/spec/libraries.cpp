#include "spec/libraries.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "recipe/role.hpp"
#include "spec/catalogue.hpp"
#include "spec/inputs.hpp"
#include "spec/package_set.hpp"
#include "spec/recipe_variables.hpp"
#include "spec/standalone.hpp"

namespace rootsmith::spec {
namespace {

const std::string project = spellings::project.key;

void refuse_in_library(const Value& map, const Strings& keys, const std::string& cause) {
  for (const auto& key : keys) {
    if (map[key]) throw map[key].where.error(fmt::format("{} takes no '{}'", cause, key), "Remove it.");
  }
}

void check_library_keys(const Value& value) {
  const auto& build = value["build"].text;
  const auto& source = value["source"];
  if ((build == "script") != bool(value["script"]))
    throw value.where.error("'script' and 'build: script' go together", "Give both, or neither.");
  if ((build == "conda") == value["packages"].items.empty())
    throw value.where.error("'packages' and 'build: conda' go together", "Give both, or neither.");
  if (value[project] && build != project) {
    throw value[project].where.error(fmt::format("'{0}' needs 'build: {0}'", project),
                                     fmt::format("Set that, or remove '{}'.", project));
  }
  if (bool(source["package"]) != bool(source["suite"]))
    throw source.where.error("'package' and 'suite' go together", "Give both, or neither.");
  if (source["package"]) {
    refuse_in_library(source, {"url", "mirror", "path", "sha256", "folder"}, "a source package");
  } else {
    refuse_in_library(source, {"without_patches"}, "a source with no 'package'");
  }
  if (source["folder"]) {
    refuse_in_library(source, {"url", "mirror", "path", "sha256", "inner"}, "a source in a folder");
    refuse_in_library(value, {"patches"}, "a library from a folder");
  } else {
    refuse_in_library(source, {"commit", "include"}, "a source with no 'folder'");
  }
  if (build.empty()) {
    if (!source || value["version"]) return;
    throw value.where.error(
        "a library with a 'source' needs 'build', or the 'version' to build by its recipe",
        "Add one of them.");
  }
  refuse_in_library(value, {"shared", "test"}, "a library with its own 'build'");
  if (build == "conda")
    return refuse_in_library(value, {"source", "version", "patches", "flags", "subdirectory"},
                             "'build: conda'");
  const auto& version = value[project]["version"];
  if (version) refuse_in_library(value, {"version"}, "a library with '" + project + ".version'");
  if (bool(source) != bool(version)) return;
  if (build == project)
    throw value.where.error(
        fmt::format("'build: {0}' needs exactly one of 'source' and '{0}.version'", project));
  throw value.where.error("the library lacks the key 'source'",
                          "Add 'source: {url: ...}' or 'source: {folder: ...}'.");
}

const Compiler& compiler_for(const Value& value, const Spec& spec) {
  const auto& wanted = value["compiler"];
  const auto found =
      wanted ? std::ranges::find(spec.compilers, wanted.text, &Compiler::family) : spec.compilers.begin();
  if (found != spec.compilers.end()) return *found;
  throw value.where.error(
      fmt::format("the spec has no {} to build '{}' with", wanted.text_or("compiler"), value["name"].text),
      spellings::how_to_get_a_compiler);
}

void check_for_host(const Value& library) {
  const auto what = library["name"].text + " runs on the host, so it ";
  if (library["into"].text != "tarball")
    throw library.where.error(what + "cannot go into the target's sysroot", "Give it 'into: tarball'.");
  if (library["compiler"])
    throw library["compiler"].where.error(what + "is not built by the spec's compilers",
                                          "Remove 'compiler'.");
}

std::string recipe_for(const std::string& build) {
  if (build == project) return spellings::project.recipe;
  return build == "conda" ? "conda-library" : "library";
}

void describe_origin(const Value& entry, const Library& library, Spec& spec) {
  const auto& section = library.build.section;
  auto& origin = spec.origins[section];
  origin.licence = entry["licence"].text_or(origin.licence);
  if (entry["cpe"]) origin.cpes = {entry["cpe"].text};
  if (!library.own_tarball && origin.linked.empty()) origin.linked = {"*"};
  if (!entry["build"] || entry["version"] || entry["source"]["package"]) origin.name = library.name;
  if (entry["source"] && spec.sources.contains(section))
    spec.sources[section].package_version = entry["version"].text;
}

class LibrariesReader {
 public:
  LibrariesReader(const Value& list, Spec& spec) : entries_(list.items), spec_(spec) {}

  void read_all() {
    for (const auto& entry : entries_) {
      const auto& name = entry["name"].text;
      if (&*entry_named(name) != &entry)
        throw entry.where.error(fmt::format("the library '{}' is given twice", name),
                                "Rename or remove one.");
      require(name, entry.where);
    }
    for (auto& library : spec_.libraries) {
      if (const auto source = spec_.sources.find(library.build.section); source != spec_.sources.end())
        source->second.is_optional = !is_needed(library.name);
    }
  }

 private:
  std::vector<Value>::const_iterator entry_named(const std::string& name) const {
    return std::ranges::find(entries_, name, [](const Value& entry) { return entry["name"].text; });
  }

  // True if the spec names the library, or one that the spec names requires it. A recommendation is not
  // enough.
  bool is_needed(const std::string& name) const {
    return entry_named(name) != entries_.end() || std::ranges::any_of(needs_, [&](const auto& user) {
             return std::ranges::count(user.second, name) > 0 && is_needed(user.first);
           });
  }

  // A library of the spec's own making may have such a name and be something else.
  Strings recommended_by(const Recipe& recipe) const {
    auto names = recipe.root["library"]["recommends"].keys();
    std::erase_if(names, [&](const auto& name) {
      const auto entry = entry_named(name);
      return entry != entries_.end() &&
             ((*entry)["build"] || (*entry)["needs"] || (*entry)["into"].text == "tarball");
    });
    return names;
  }

  // The spec's own entry of that name wins, wherever it stands.
  Library require(const std::string& name, const Location& asked) {
    if (const auto done = std::ranges::find(spec_.libraries, name, &Library::name);
        done != spec_.libraries.end())
      return *done;
    if (std::ranges::count(open_, name) > 0) {
      throw asked.error(fmt::format("libraries need each other: {} -> {}", join(open_, " -> "), name),
                        "Take one out of the other's 'needs'.");
    }
    open_.push_back(name);
    const auto entry = entry_named(name);
    const Value brought{.where = asked, .items = {{.kind = Value::Kind::text, .key = "name", .text = name}}};
    auto library = read(entry != entries_.end() ? *entry : brought);
    open_.pop_back();
    return spec_.libraries.emplace_back(std::move(library));
  }

  Strings with_their_needs(const Strings& names, const Location& asked) {
    Strings all;
    for (const auto& name : names) {
      const auto needed = require(name, asked);
      if (needed.own_tarball)
        throw asked.error(name + " is needed, but does not go into the sysroot", "Remove its 'into'.");
      append(all, needed.needs.value_or(in_sysroot_before(name)));
      all.push_back(name);
    }
    auto in_order = in_sysroot_before("");
    std::erase_if(in_order, [&](const auto& name) { return std::ranges::count(all, name) == 0; });
    return in_order;
  }

  Strings in_sysroot_before(const std::string& name) const {
    Strings names;
    for (const auto& library : spec_.libraries) {
      if (library.name == name) break;
      if (!library.own_tarball) names.push_back(library.name);
    }
    return names;
  }

  Use use_for(const Value& entry, const Value& asked, const std::string& recipe) const {
    const auto& compiler = compiler_for(entry, spec_);
    const auto& options = spec_.recipes->at(recipe, entry.where).root["options"];
    auto use =
        use_of(spec_, recipe, asked, options,
               entry[project] ? entry[project] : recipe::checked_options(options, entry["options"], recipe));
    use.section = library_section(entry["name"].text);
    use.settings.update({{"NAME", {entry["name"].text}},
                         {"SYSTEM", {entry["build"].text}},
                         {"SUBDIRECTORY", word_or_none(entry["subdirectory"].text)},
                         {"FLAGS", entry["flags"].texts()},
                         {"PACKAGES", entry["packages"].texts()},
                         {"FAMILY", word_or_none(compiler.suffix)},
                         {"COMPILER", {compiler.family}},
                         {"CXX", variables_of(spec_, compiler.tool)["CXX"]}});
    use.files["script"] = entry["script"].text;
    auto& variables = use.files["variables"];
    for (const auto& [name, text] : entry["env"].text_map()) variables += name + "=" + text + '\0';
    return use;
  }

  Library read(const Value& entry) {
    check_library_keys(entry);
    Library library{.name = entry["name"].text,
                    .own_tarball = entry["into"].text == "tarball",
                    .allow_functions = entry["allow_functions"].texts(),
                    .allow_files = entry["allow_files"].texts()};
    const auto* recipe =
        entry["build"] ? nullptr : &library_recipe(*spec_.recipes, library.name, entry.where.text());
    auto asked = entry;
    if (const auto& version = entry[project]["version"]) asked.items.push_back(version);
    auto& use = library.build =
        use_for(entry, asked, recipe != nullptr ? recipe->name : recipe_for(entry["build"].text));
    if (spec_.is_native()) {
      throw entry.where.error("libraries cannot be built by a native toolchain",
                              "Build them with the cross toolchain's spec, and set 'libraries: null' here.");
    }
    library.for_host = use.settings.contains("RUNS_ON") && use.settings["RUNS_ON"] == Strings{"host"};
    if (library.for_host) {
      check_for_host(entry);
      use.step = "for-host";
    }

    auto needs = entry["needs"].texts();
    if (recipe != nullptr) append(needs, recipe->root["library"]["needs"].texts());
    needs_[library.name] = needs;
    if (recipe != nullptr) {
      for (const auto& name : recommended_by(*recipe)) {
        library.recommended.push_back({name});
        needs.push_back(name);
      }
      apply_recipe(*recipe, entry, needs, spec_, library);
    }
    if (recipe != nullptr || entry["needs"]) library.needs = with_their_needs(needs, entry.where);
    if (const auto& folder = entry["source"]["folder"]) {
      const auto key =
          fmt::format("libraries.{}.source.folder", entry_named(library.name) - entries_.begin());
      spec_.checkouts[use.section] =
          read_checkout(entry["source"], "folder", standalone_place(folder.file, key));
    }
    if (const auto& wanted = spec_.recipes->at(use.recipe, use.where).root["needs"])
      recipe::check_needs(wanted, variables_of(spec_, use), entry, {});
    add_inputs(use, asked, spec_);
    if (library.proof) add_inputs(*library.proof, asked, spec_);
    if (library.tests) add_inputs(*library.tests, asked, spec_);
    describe_origin(entry, library, spec_);
    return library;
  }

  const std::vector<Value>& entries_;
  Spec& spec_;
  Strings open_;
  // By library, without those that it only recommends.
  std::map<std::string, Strings> needs_;
};

}  // namespace

void read_libraries(const Value& list, Spec& spec) { LibrariesReader(list, spec).read_all(); }

}  // namespace rootsmith::spec
