#include "recipes/build_systems.hpp"

#include <fmt/format.h>

#include "recipes/compilers.hpp"

namespace rootsmith::recipes {
namespace {

std::string c_driver(Family family) { return family == Family::gcc ? "gcc" : "clang"; }
std::string cxx_driver(Family family) { return family == Family::gcc ? "g++" : "clang++"; }

// GNU's ar and nm cannot read Clang's LTO objects.
std::string binutils_prefix(const spec::Spec& spec, Family family) {
  return family == Family::gcc ? spec.target->triple + "-" : "llvm-";
}

std::string filled_template(const std::string& name, const spec::Spec& spec, Family family) {
  const auto& target = *spec.target;
  const auto& machine = *target.architecture;
  const std::map<std::string, std::string> values{{"@TRIPLE@", target.triple},
                                                  {"@CC@", c_driver(family)},
                                                  {"@CXX@", cxx_driver(family)},
                                                  {"@BINUTILS@", binutils_prefix(spec, family)},
                                                  {"@FAMILY@", file_suffix(spec, family)},
                                                  {"@CMAKE_PROCESSOR@", std::string(machine.cmake_processor)},
                                                  {"@MESON_FAMILY@", std::string(machine.meson_family)},
                                                  {"@ENDIAN@", machine.big_endian ? "big" : "little"},
                                                  {"@RUST_TRIPLE@", std::string(machine.rust_triple)},
                                                  {"@MULTIARCH@", std::string(machine.multiarch)},
                                                  {"@QEMU@", std::string(machine.qemu)},
                                                  {"@QEMU_CPU@", target::qemu_cpu(target)}};
  auto text = recipe_text("toolchain/" + name);
  for (const auto& [key, value] : values) text = replace_all(text, key, value);
  return text;
}

}  // namespace

std::vector<Family> families_of(const spec::Spec& spec) {
  std::vector<Family> families;
  if (spec.gcc) families.push_back(Family::gcc);
  if (spec.llvm) families.push_back(Family::clang);
  return families;
}

std::string file_suffix(const spec::Spec& spec, Family family) {
  return family == Family::clang && spec.gcc ? "-clang" : "";
}

Environment tool_variables(const spec::Spec& spec, Family family) {
  const auto tool = [&](const std::string& name) { return spec.target->triple + "-" + name; };
  const auto has_language = [&](const char* name) {
    return spec.gcc && std::ranges::count(spec.gcc->languages, name) > 0;
  };
  const auto binutils = binutils_prefix(spec, family);
  const auto cargo = "CARGO_TARGET_" +
                     upper_case(replace_all(std::string(spec.target->architecture->rust_triple), "-", "_"));
  Environment variables{{"CC", tool(c_driver(family))},
                        {"AR", binutils + "ar"},
                        {"NM", binutils + "nm"},
                        {"RANLIB", binutils + "ranlib"},
                        {"STRIP", binutils + "strip"},
                        {"PKG_CONFIG", tool("pkg-config")},
                        {cargo + "_LINKER", tool(c_driver(family))},
                        {cargo + "_RUNNER", tool("run")}};
  if (!spec.gcc || has_language("c++")) variables["CXX"] = tool(cxx_driver(family));
  if (has_language("fortran")) variables["FC"] = tool("gfortran");
  return variables;
}

std::map<std::string, std::string> support_files(const spec::Spec& spec) {
  std::map<std::string, std::string> files;
  for (const auto family : families_of(spec)) {
    const auto filled = [&](const char* name) { return filled_template(name, spec, family); };
    const auto suffix = file_suffix(spec, family);
    auto& activate = files["activate" + suffix] = filled("activate.sh");
    for (const auto& [name, value] : tool_variables(spec, family))
      activate += fmt::format("export {}={}\n", name, shell_quote(value));
    files["toolchain" + suffix + ".cmake"] = filled("toolchain.cmake");
    files["meson-cross" + suffix + ".ini"] = filled("meson-cross.ini");
    files["cargo/config" + suffix + ".toml"] = filled("cargo-config.toml");
    files["bin/" + spec.target->triple + "-pkg-config"] = filled("pkg-config.sh");
    files["bin/" + spec.target->triple + "-run"] =
        filled(is_native(spec) ? "run-native.sh" : "run-emulated.sh");
  }
  return files;
}

}  // namespace rootsmith::recipes
