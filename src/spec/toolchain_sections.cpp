#include "spec/toolchain_sections.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "spec/sections.hpp"

namespace rootsmith::spec {
namespace {

void check_prebuilt(const Value& section, const Spec& spec) {
  const auto& where = section["provider"].where;
  const auto* remedy = "Use 'provider: source'.";
  if (spec.target->architecture->conda.empty()) {
    throw where.error("there is no prebuilt GCC for " + spec.target->triple, remedy);
  }
  if (spec.host.architecture != &target::build_architecture()) {
    throw where.error("there is no prebuilt GCC that runs on " + spec.host.triple, remedy);
  }
  for (const auto* key : {"source", "patches"}) {
    if (!section[key].items.empty()) {
      throw section[key].where.error(fmt::format("a prebuilt GCC takes no '{}'", key), remedy);
    }
  }
}

// Otherwise only the trial would tell, after the compiler's build.
void check_ifunc(const Gcc& gcc, const target::Target& target) {
  const bool lacks_ifunc = target.architecture->qemu == "arm" && !target.glibc.empty() &&
                           compare_versions(target.glibc, "2.13") <= 0;
  if (!lacks_ifunc || std::ranges::count(gcc.without, "ifunc") > 0) return;
  throw gcc.where.error(fmt::format("glibc {} has no ifunc on 32-bit ARM", target.glibc),
                        "Switch it off in the gcc section: without: [ifunc]");
}

Gcc read_gcc(const Value& section) {
  Gcc gcc{.version = section["version"].text,
          .prebuilt = section["provider"].text == "prebuilt",
          .configure = section["configure"].texts(),
          .shared_runtimes = section["runtimes"].text == "shared",
          .without = section["without"].texts(),
          .where = section.where};
  gcc.languages = {"c"};
  for (const auto& language : section["languages"] ? section["languages"].texts() : Strings{"c++", "lto"}) {
    if (std::ranges::count(gcc.languages, language) == 0) gcc.languages.push_back(language);
  }
  return gcc;
}

void read_gnu_tools(const Value& root, Spec& spec) {
  if (const auto& section = root["gcc"]) {
    require_section(root, section, "sysroot", "sysroot: {path: FOLDER}");
    spec.gcc = read_gcc(section);
    if (spec.gcc->prebuilt) return check_prebuilt(section, spec);
    require_section(root, section, "binutils", "extends: common/gcc-14.yaml");
    check_ifunc(*spec.gcc, *spec.target);
  }
  if (const auto& section = root["binutils"]) {
    if (!spec.gcc && spec.host.architecture != &target::build_architecture()) {
      require_section(root, section, "gcc", "extends: common/gcc-14.yaml");
    }
    spec.binutils = {section["version"].text, section["configure"].texts(), section.where};
  }
}

Llvm read_llvm(const Value& section, const Catalogue& catalogue, const Spec& spec) {
  Llvm llvm{.version = catalogue.whole_version(section),
            .tools = section["tools"].texts(),
            .gpu_builtins = section["gpu_builtins"].texts(),
            .where = section.where};
  if (spec.host.architecture != &target::build_architecture())
    throw section.where.error("there is no prebuilt Clang that runs on " + spec.host.triple,
                              "Set 'llvm: null'.");
  const auto require_version = [&](const char* oldest, const Value& value, const char* what) {
    if (compare_versions(llvm.version, oldest) >= 0) return;
    throw value.where.error(fmt::format("{} LLVM {} or later", what, oldest),
                            "To develop against an older LLVM's libraries, see the spec llvm-dev.");
  };
  // Earlier ones do not look for a target's configuration file.
  require_version("16", section["version"], "a Clang toolchain needs");
  if (!llvm.gpu_builtins.empty()) require_version("19", section["gpu_builtins"], "GPU builtins need");
  return llvm;
}

LlvmProject read_llvm_project(const Value& library, const target::Target& target) {
  const auto& section = library["llvm"];
  LlvmProject llvm{.projects = section["projects"].texts(),
                   .back_ends = section["back_ends"].texts(),
                   .components = section["components"].texts(),
                   .assertions = section["assertions"].flag_or(false),
                   .lto = section["lto"].flag_or(false),
                   .for_host = section["runs_on"].text == "host"};
  if (llvm.back_ends.empty()) llvm.back_ends.emplace_back(target.architecture->llvm_backend);
  if (llvm.for_host && library["into"].text != "tarball") {
    throw section["runs_on"].where.error("an LLVM for the host cannot go into the target's sysroot",
                                         "Give it 'into: tarball'.");
  }
  if (llvm.for_host && library["compiler"]) {
    throw library["compiler"].where.error("an LLVM for the host is not built by the spec's compilers",
                                          "Remove 'compiler'.");
  }
  return llvm;
}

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

Library read_library(const Value& value, const Spec& spec) {
  check_library_keys(value);
  Library library{.name = value["name"].text,
                  .build = value["build"].text,
                  .subdirectory = value["subdirectory"].text,
                  .flags = value["flags"].texts(),
                  .script = value["script"].text,
                  .with_clang = value["compiler"].text_or(spec.gcc ? "gcc" : "clang") == "clang",
                  .own_tarball = value["into"].text == "tarball",
                  .allow_functions = value["allow_functions"].texts(),
                  .allow_files = value["allow_files"].texts(),
                  .where = value.where};
  for (const auto& entry : value["env"].items) library.env[entry.key] = entry.text;
  if (std::ranges::count(spec.libraries, library.name, &Library::name) > 0)
    throw value.where.error(fmt::format("the library '{}' is given twice", library.name),
                            "Rename or remove one.");
  if (library.with_clang ? !spec.llvm : !spec.gcc) {
    throw value.where.error(fmt::format("the spec has no {} to build '{}' with",
                                        value["compiler"].text_or("compiler"), library.name),
                            "Add a 'gcc' or an 'llvm' section.");
  }
  if (spec.host.architecture != &target::build_architecture()) {
    throw value.where.error("libraries cannot be built by a native toolchain",
                            "Build them with the cross toolchain's spec, and set 'libraries: null' here.");
  }
  if (library.build == "llvm") library.llvm = read_llvm_project(value, *spec.target);
  return library;
}

}  // namespace

void read_toolchain(const Value& root, const Catalogue& catalogue, Spec& spec) {
  read_gnu_tools(root, spec);
  if (const auto& section = root["llvm"]) {
    require_section(root, section, "sysroot", "sysroot: {path: FOLDER}");
    spec.llvm = read_llvm(section, catalogue, spec);
  }
  for (const auto& value : root["libraries"].items) spec.libraries.push_back(read_library(value, spec));
}

}  // namespace rootsmith::spec
