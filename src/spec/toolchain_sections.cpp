#include "spec/toolchain_sections.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "spec/inputs.hpp"
#include "spec/recipe_variables.hpp"
#include "spec/schema.hpp"
#include "spec/sections.hpp"
#include "spec/sources.hpp"

namespace rootsmith::spec {
namespace {

void check_prebuilt(const Value& section, const Spec& spec) {
  const auto& where = section["provider"].where;
  const auto* remedy = "Use 'provider: source'.";
  if (const auto& port = *spec.target->architecture; port.conda.empty() || port.libc != target::Libc::glibc) {
    throw where.error("there is no prebuilt GCC for " + spec.target->triple, remedy);
  }
  if (spec.is_native() && section["bundle"].flag_or(false)) {
    throw where.error("there is no bundle of GCC that runs on " + spec.host.triple, "Remove 'bundle'.");
  }
  for (const auto* key : {"source", "patches"}) {
    if (!section[key].items.empty()) {
      throw section[key].where.error(fmt::format("a prebuilt GCC takes no '{}'", key), remedy);
    }
  }
}

void add_tool(const Use& use, const Value& asked, const Value& root, Spec& spec) {
  const auto& recipe = spec.recipes->at(use.recipe, use.where);
  const auto& oldest = recipe.root["oldest_glibc"].text;
  if (const auto& glibc = root["target"]["glibc"]; glibc && compare_versions(glibc.text, oldest) < 0) {
    throw glibc.where.error(
        fmt::format("the runtime libraries of {} need glibc {}, and the target has {}", use.recipe, oldest,
                    glibc.text),
        "Use 'gcc: {provider: source}', or Clang with 'gcc: null' and 'llvm: {version: 19}'.");
  }
  add_inputs(use, asked, spec);
  const auto& cpu = root["target"]["cpu"];
  check_runs_on_cpu(recipe, use, *spec.target);
  check_knows_cpu(recipe, join(use.settings.words("VERSION", use.where), ""), *spec.target,
                  (cpu ? cpu : asked["version"]).where);
  spec.tools.push_back(use);
}

// Otherwise only the trial would tell, after the compiler's build.
void check_ifunc(const Value& section, const target::Target& target) {
  if (!lacks_ifunc(target) || std::ranges::count(section["without"].texts(), "ifunc") > 0) return;
  throw section.where.error(
      fmt::format("glibc {} has no ifunc on {}", target.glibc, target.architecture->name),
      "Switch it off in the gcc section: without: [ifunc]");
}

bool is_profiled(const Value& section, const Gcc& gcc, const Spec& spec) {
  const auto& optimize = section["optimize"];
  if (optimize.text != "profile") return false;
  if (gcc.prebuilt)
    throw optimize.where.error("a prebuilt GCC cannot be optimized", "Set 'provider: source'.");
  if (spec.is_native())
    throw optimize.where.error("a GCC that runs on the target cannot be trained here", "Remove 'optimize'.");
  if (std::ranges::count(gcc.languages, "c++") == 0)
    throw optimize.where.error("GCC is trained on C++", "Add c++ to 'languages'.");
  return true;
}

void read_binutils(const Value& root, Spec& spec) {
  const auto& section = root["binutils"];
  if (spec.is_native()) require_section(root, section, "gcc", "extends: common/gcc-14.yaml");
  add_tool(use_of(spec, "binutils", section), section, root, spec);
}

void read_gcc(const Value& root, Spec& spec) {
  const auto& section = root["gcc"];
  require_section(root, section, "sysroot", "sysroot: {path: FOLDER}");
  Gcc gcc{.prebuilt = section["provider"].text == "prebuilt",
          .languages = {"c"},
          .shared_runtimes = section["runtimes"].text == "shared"};
  for (const auto& language : section["languages"] ? section["languages"].texts() : Strings{"c++", "lto"}) {
    if (std::ranges::count(gcc.languages, language) == 0) gcc.languages.push_back(language);
  }
  if (gcc.prebuilt) {
    check_prebuilt(section, spec);
  } else {
    require_section(root, section, "binutils", "extends: common/gcc-14.yaml");
    check_ifunc(section, *spec.target);
  }

  const auto* prebuilt = spec.is_native() ? "gcc-prebuilt-native" : "gcc-prebuilt";
  if (section["bundle"].flag_or(false)) prebuilt = "gcc-bundle";
  const auto* from_source = is_profiled(section, gcc, spec) ? "gcc-profiled" : "gcc";
  auto use = use_of(spec, gcc.prebuilt ? prebuilt : from_source, section);
  use.settings.update({{"LANGUAGES", gcc.languages},
                       {"RUNTIMES", {section["runtimes"].text_or("static")}},
                       {"FEATURES", {}},
                       {"WITHOUT", {}}});
  // A recipe that does not define it lacks nothing.
  const auto lacking = variables_of(spec, use)["LIBC_LACKS"];
  const auto without = section["without"].texts();
  for (const auto& feature : spec_schema().child("gcc")->child("without")->item().choices) {
    const bool off = std::ranges::count(without, feature) + std::ranges::count(lacking, feature) > 0;
    use.settings[off ? "WITHOUT" : "FEATURES"].push_back(feature);
  }
  gcc.version = use.settings["VERSION"].at(0);
  spec.gcc = gcc;
  add_tool(use, section, root, spec);
  spec.compilers.push_back({"gcc", use});
}

void check_llvm(const Value& section, const Llvm& llvm, const Spec& spec) {
  if (spec.is_native())
    throw section.where.error("there is no prebuilt Clang that runs on " + spec.host.triple,
                              "Set 'llvm: null'.");
  for (const auto& wanted : section["with"].items) {
    if (wanted.text != "asan" || !spec.sysroot->derive_glibc) continue;
    throw wanted.where.error(
        "asan reads glibc's private structures, which a derived glibc has from a later version",
        "Take ubsan in its place, and use asan with a real sysroot. 'rootsmith list --targets' "
        "names those.");
  }
  const auto require_version = [&](const char* oldest, const Value& value, const char* what) {
    if (compare_versions(llvm.version, oldest) >= 0) return;
    throw value.where.error(fmt::format("{} LLVM {} or later", what, oldest),
                            "To develop against an older LLVM's libraries, see the spec llvm-dev.");
  };
  // Earlier ones do not look for a target's configuration file.
  require_version("16", section["version"], "a Clang toolchain needs");
  if (!llvm.gpu_builtins.empty()) require_version("19", section["gpu_builtins"], "GPU builtins need");
}

void read_llvm(const Value& root, Spec& spec) {
  const auto& section = root["llvm"];
  require_section(root, section, "sysroot", "sysroot: {path: FOLDER}");
  auto runtimes = use_of(spec, "llvm", section);
  spec.llvm = {runtimes.settings["VERSION"].at(0), section["gpu_builtins"].texts()};
  check_llvm(section, *spec.llvm, spec);

  // Clang takes the runtimes' whole version, so that the two agree, unless they name one that is served.
  auto clang = use_of(spec, "clang", section);
  clang.settings = runtimes.settings;
  const auto& listed = spec.recipes->at("llvm", section.where).root["versions"][spec.llvm->version];
  if (const auto& served = listed["needs"]["clang"]) clang.settings["VERSION"] = {served.text};
  clang.settings.update({{"TOOLS", section["tools"].texts()},
                         {"WITH", section["with"].texts()},
                         {"BESIDE", {spec.gcc ? "gcc" : "nothing"}},
                         {"LANGUAGES", spec.gcc ? spec.gcc->languages : Strings{"c", "c++"}}});
  add_tool(clang, section, root, spec);
  spec.compilers.push_back({"clang", clang, spec.gcc ? "-clang" : ""});

  if (!spec.gcc) add_tool(runtimes, section, root, spec);
  for (const auto& wanted : section["with"].texts()) add_tool(runtimes.at_step(wanted), section, root, spec);
  for (const auto& gpu : spec.llvm->gpu_builtins) {
    runtimes.settings["GPU"] = {gpu};
    add_tool(runtimes.at_step("gpu-builtins"), section, root, spec);
  }
}

void read_gdb(const Value& root, Spec& spec) {
  const auto& section = root["gdb"];
  if (spec.is_native())
    throw section.where.error("there is no gdb that runs on " + spec.host.triple, "Set 'gdb: null'.");
  auto use = use_of(spec, "gdb", section);
  if (spec.has_compiler()) use.settings["CXX"] = variables_of(spec, spec.compilers.front().tool)["CXX"];
  if (use.settings["CXX"].empty())
    throw section.where.error("gdbserver needs a C++ compiler",
                              "Add 'llvm', or 'gcc' with the language c++.");
  add_tool(use, section, root, spec);
}

void read_own_tool(const Value& asked, const Value& root, Spec& spec) {
  const auto& name = asked["name"].text;
  if (std::ranges::count(spec.tools, name, &Use::recipe) > 0)
    throw asked.where.error("the toolchain has " + name + " already", "Remove it from 'tools'.");
  auto use = use_of(spec, name, asked);
  for (const auto& setting : asked["settings"].items) use.settings[setting.key] = setting.texts();
  // Its own choice of version wins over that of a recipe which names it.
  spec.named_uses[name] = use;
  spec.sources.erase(use.section);
  add_tool(use, asked, root, spec);
}

}  // namespace

void read_toolchain(const Value& root, Spec& spec) {
  // A prebuilt GCC brings binutils of its own.
  if (root["binutils"] && root["gcc"]["provider"].text != "prebuilt") read_binutils(root, spec);
  if (root["gcc"]) read_gcc(root, spec);
  if (root["llvm"]) read_llvm(root, spec);
  if (root["gdb"]) read_gdb(root, spec);
  for (const auto& tool : root["tools"].items) read_own_tool(tool, root, spec);
}

}  // namespace rootsmith::spec
