#pragma once

#include "recipes/inputs.hpp"

namespace rootsmith::recipes {

// Where a toolchain is while it is built and tried. It works from anywhere.
inline const std::string toolchain_folder = "toolchain";

inline std::string sysroot_folder(const target::Target& target) { return target.triple + "/sysroot"; }
inline bool switched_off(const spec::Gcc& gcc, const std::string& feature) {
  return std::find(gcc.without.begin(), gcc.without.end(), feature) != gcc.without.end();
}
inline bool is_native(const spec::Spec& spec) {
  return spec.host.architecture != &target::build_architecture();
}
// The compilers' option that takes target.cpu.
inline std::string cpu_flag(const target::Target& target) {
  return target.architecture->gcc_cpu_option == "--with-cpu" ? "-mcpu" : "-march";
}

// binutils, GCC, Clang and their runtime libraries, as the top folder of a toolchain without its sysroot.
StepPtr compilers_step(Inputs& inputs, const StepPtr& libc);

}  // namespace rootsmith::recipes
