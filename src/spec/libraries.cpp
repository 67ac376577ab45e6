#include "spec/libraries.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "spec/inputs.hpp"

namespace rootsmith::spec {
namespace {

void check_library_keys(const Value& value) {
  const auto& build = value["build"].text;
  if ((build == "script") != bool(value["script"]))
    throw value.where.error("'script' and 'build: script' go together", "Give both, or neither.");
  if (value["llvm"] && build != "llvm")
    throw value["llvm"].where.error("'llvm' needs 'build: llvm'", "Set that, or remove 'llvm'.");
  if (bool(value["source"]) != bool(value["llvm"]["version"])) return;
  if (build == "llvm") throw value.where.error("LLVM needs exactly one of 'source' and 'llvm.version'");
  throw value.where.error("the library lacks the key 'source'", "Add 'source: {url: ..., sha256: ...}'.");
}

const Compiler& compiler_for(const Value& value, const Spec& spec) {
  const auto& wanted = value["compiler"];
  const auto found =
      wanted ? std::ranges::find(spec.compilers, wanted.text, &Compiler::family) : spec.compilers.begin();
  if (found != spec.compilers.end()) return *found;
  throw value.where.error(
      fmt::format("the spec has no {} to build '{}' with", wanted.text_or("compiler"), value["name"].text),
      "Add a 'gcc' or an 'llvm' section.");
}

void check_for_host(const Value& library) {
  if (library["into"].text != "tarball") {
    throw library["llvm"]["runs_on"].where.error("an LLVM for the host cannot go into the target's sysroot",
                                                 "Give it 'into: tarball'.");
  }
  if (library["compiler"]) {
    throw library["compiler"].where.error("an LLVM for the host is not built by the spec's compilers",
                                          "Remove 'compiler'.");
  }
}

Variables llvm_settings(const Value& section) {
  Variables settings{{"RUNS_ON", {section["runs_on"].text_or("target")}},
                     {"PROJECTS", section["projects"].texts()},
                     {"COMPONENTS", section["components"].texts()},
                     {"ASSERTIONS", {section["assertions"].flag_or(false) ? "ON" : "OFF"}},
                     {"LTO", {section["lto"].flag_or(false) ? "ON" : "OFF"}}};
  if (!section["back_ends"].items.empty()) settings["BACK_ENDS"] = section["back_ends"].texts();
  return settings;
}

}  // namespace

void read_library(const Value& value, Spec& spec) {
  check_library_keys(value);
  Library library{.name = value["name"].text,
                  .for_host = value["llvm"]["runs_on"].text == "host",
                  .own_tarball = value["into"].text == "tarball",
                  .allow_functions = value["allow_functions"].texts(),
                  .allow_files = value["allow_files"].texts()};
  if (std::ranges::count(spec.libraries, library.name, &Library::name) > 0)
    throw value.where.error(fmt::format("the library '{}' is given twice", library.name),
                            "Rename or remove one.");
  const auto& compiler = compiler_for(value, spec);
  if (spec.is_native()) {
    throw value.where.error("libraries cannot be built by a native toolchain",
                            "Build them with the cross toolchain's spec, and set 'libraries: null' here.");
  }
  if (library.for_host) check_for_host(value);

  auto asked = value;
  if (const auto& version = value["llvm"]["version"]) asked.items.push_back(version);
  const bool is_llvm = value["build"].text == "llvm";
  auto& use = library.build = use_of(spec, is_llvm ? "llvm-project" : "library", asked);
  if (library.for_host) use.step = "for-host";
  use.section = "library-" + library.name;
  use.settings.update({{"NAME", {library.name}},
                       {"SYSTEM", {value["build"].text}},
                       {"SUBDIRECTORY", word_or_none(value["subdirectory"].text)},
                       {"FLAGS", value["flags"].texts()},
                       {"FAMILY", word_or_none(compiler.suffix)}});
  if (is_llvm) use.settings.update(llvm_settings(value["llvm"]));
  use.files["script"] = value["script"].text;
  auto& variables = use.files["variables"];
  for (const auto& [name, text] : value["env"].text_map()) variables += name + "=" + text + '\0';
  add_inputs(use, asked, spec);
  spec.libraries.push_back(std::move(library));
}

}  // namespace rootsmith::spec
