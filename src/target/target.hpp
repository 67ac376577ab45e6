#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace rootsmith::target {

// One row of the table of targets. A name is empty where that ecosystem has no such port.
struct Architecture {
  std::string_view name;
  std::string_view triple;
  std::string_view llvm_backend;
  std::string_view rust_triple;
  std::string_view cmake_processor;
  std::string_view meson_family;
  std::string_view debian;
  std::string_view multiarch;
  std::string_view rpm;
  std::string_view conda;
  std::string_view conda_triple;
  std::string_view oci_architecture;
  std::string_view oci_variant;
  std::uint16_t elf_machine;
  int bits;
  bool big_endian;
  std::string_view loader;
  // The largest page size that distributions' kernels use.
  std::uint64_t page_size;
  std::string_view baseline_cpu;
  std::string_view baseline_fpu;
  // The option of GCC's configure that takes the CPU.
  std::string_view gcc_cpu_option;
  // As in qemu-NAME.
  std::string_view qemu;
  std::string_view first_glibc;
};

std::span<const Architecture> architectures();

// By any name that people use: a triple, "arm64", "armhf", "ppc64el". Null if unknown.
const Architecture* find_architecture(std::string_view name);

// The machine that runs the build steps.
const Architecture& build_architecture();

// What binaries must run on.
struct Target {
  const Architecture* architecture = nullptr;
  // In GNU's spelling, with four parts.
  std::string triple;
  std::string cpu;
  std::string fpu;
  // Empty where no floor is set.
  std::string glibc;
};

// From a triple or an architecture's name, with the baseline CPU. Throws UsageError.
Target parse_target(std::string_view name);

// QEMU's nearest CPU model at or above the target's, as its -cpu option takes it.
std::string qemu_cpu(const Target& target);

}  // namespace rootsmith::target
