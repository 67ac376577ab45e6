#include "target/target.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"

namespace rootsmith::target {
namespace {

// clang-format off
constexpr std::array<Architecture, 6> table{{
    {.name = "x86_64", .triple = "x86_64-unknown-linux-gnu",
     .llvm_backend = "X86", .rust_triple = "x86_64-unknown-linux-gnu", .cmake_processor = "x86_64",
     .meson_family = "x86_64", .debian = "amd64", .multiarch = "x86_64-linux-gnu", .rpm = "x86_64",
     .conda = "linux-64", .conda_triple = "x86_64-conda-linux-gnu", .oci_architecture = "amd64",
     .elf_machine = 62, .bits = 64, .big_endian = false, .loader = "/lib64/ld-linux-x86-64.so.2",
     .page_size = 4096, .baseline_cpu = "x86-64", .gcc_cpu_option = "--with-arch", .qemu = "x86_64",
     .first_glibc = "2.2.5"},
    {.name = "aarch64", .triple = "aarch64-unknown-linux-gnu",
     .llvm_backend = "AArch64", .rust_triple = "aarch64-unknown-linux-gnu", .cmake_processor = "aarch64",
     .meson_family = "aarch64", .debian = "arm64", .multiarch = "aarch64-linux-gnu", .rpm = "aarch64",
     .conda = "linux-aarch64", .conda_triple = "aarch64-conda-linux-gnu", .oci_architecture = "arm64",
     .elf_machine = 183, .bits = 64, .big_endian = false, .loader = "/lib/ld-linux-aarch64.so.1",
     .page_size = 65536, .baseline_cpu = "armv8-a", .gcc_cpu_option = "--with-arch", .qemu = "aarch64",
     .first_glibc = "2.17"},
    {.name = "armv7", .triple = "armv7l-unknown-linux-gnueabihf", .llvm_backend = "ARM",
     .rust_triple = "armv7-unknown-linux-gnueabihf", .cmake_processor = "armv7l", .meson_family = "arm",
     .debian = "armhf", .multiarch = "arm-linux-gnueabihf", .rpm = "armv7hl", .oci_architecture = "arm",
     .oci_variant = "v7", .elf_machine = 40, .bits = 32, .big_endian = false,
     .loader = "/lib/ld-linux-armhf.so.3", .page_size = 4096, .baseline_cpu = "armv7-a",
     .baseline_fpu = "vfpv3-d16", .gcc_cpu_option = "--with-arch", .qemu = "arm", .first_glibc = "2.4"},
    {.name = "armv6", .triple = "armv6l-unknown-linux-gnueabihf", .llvm_backend = "ARM",
     .rust_triple = "arm-unknown-linux-gnueabihf", .cmake_processor = "armv6l", .meson_family = "arm",
     .debian = "armhf", .multiarch = "arm-linux-gnueabihf", .rpm = "armv6hl", .oci_architecture = "arm",
     .oci_variant = "v6", .elf_machine = 40, .bits = 32, .big_endian = false,
     .loader = "/lib/ld-linux-armhf.so.3", .page_size = 4096, .baseline_cpu = "armv6",
     .baseline_fpu = "vfpv2", .gcc_cpu_option = "--with-arch", .qemu = "arm", .first_glibc = "2.4"},
    {.name = "s390x", .triple = "s390x-unknown-linux-gnu",
     .llvm_backend = "SystemZ", .rust_triple = "s390x-unknown-linux-gnu", .cmake_processor = "s390x",
     .meson_family = "s390x", .debian = "s390x", .multiarch = "s390x-linux-gnu", .rpm = "s390x",
     .conda = "linux-s390x", .conda_triple = "s390x-conda-linux-gnu", .oci_architecture = "s390x",
     .elf_machine = 22, .bits = 64, .big_endian = true, .loader = "/lib/ld64.so.1", .page_size = 4096,
     .baseline_cpu = "z196", .gcc_cpu_option = "--with-arch", .qemu = "s390x", .first_glibc = "2.2"},
    {.name = "ppc64le", .triple = "powerpc64le-unknown-linux-gnu", .llvm_backend = "PowerPC",
     .rust_triple = "powerpc64le-unknown-linux-gnu", .cmake_processor = "ppc64le", .meson_family = "ppc64",
     .debian = "ppc64el", .multiarch = "powerpc64le-linux-gnu", .rpm = "ppc64le", .conda = "linux-ppc64le",
     .conda_triple = "powerpc64le-conda-linux-gnu", .oci_architecture = "ppc64le", .elf_machine = 21,
     .bits = 64, .big_endian = false, .loader = "/lib64/ld64.so.2", .page_size = 65536,
     .baseline_cpu = "power8", .gcc_cpu_option = "--with-cpu", .qemu = "ppc64le", .first_glibc = "2.17"},
}};
// clang-format on

std::string_view machine_of(std::string_view triple) { return triple.substr(0, triple.find('-')); }
std::string_view system_of(std::string_view triple) { return triple.substr(triple.find("-linux-")); }

const Architecture* find_machine(std::string_view machine) {
  if (machine == "arm" || machine == "armv7a") machine = "armv7";
  for (const auto& row : table) {
    for (const auto known : {row.name, machine_of(row.triple), row.debian, row.rpm, row.conda}) {
      if (!known.empty() && machine == known) return &row;
    }
  }
  return nullptr;
}

}  // namespace

std::span<const Architecture> architectures() { return table; }

const Architecture* find_architecture(std::string_view name) {
  if (name == "x86-64") name = "x86_64";
  if (const auto* row = find_machine(name)) return row;
  const auto* row = find_machine(machine_of(name));
  const auto parts = split(name, '-');
  if (row == nullptr || parts.size() > 4 || !name.ends_with(system_of(row->triple))) return nullptr;
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789_";
  return parts[1].find_first_not_of(plain) == std::string::npos ? row : nullptr;
}

const Architecture& build_architecture() { return table.front(); }

Target parse_target(std::string_view name) {
  const auto* row = find_architecture(name);
  if (row == nullptr) {
    Strings known;
    for (const auto& each : table) known.emplace_back(each.triple);
    throw UsageError(fmt::format("'{}' is not a known target", name),
                     "Use one of " + join(known, ", ") + ".");
  }
  const auto parts = split(name, '-');
  const auto triple = parts.size() == 4
                          ? fmt::format("{}-{}{}", machine_of(row->triple), parts[1], system_of(row->triple))
                          : std::string(row->triple);
  return {row, triple, std::string(row->baseline_cpu), std::string(row->baseline_fpu), ""};
}

std::string qemu_cpu(const Target& target) {
  // Each model has everything that its level allows. Any other CPU gets all that QEMU can do.
  static const std::map<std::string, std::string> models{
      {"x86-64", "qemu64,-pni,-cx16,-lahf-lm"},
      {"x86-64-v1", "qemu64,-pni,-cx16,-lahf-lm"},
      {"x86-64-v2", "Nehalem"},
      {"armv8-a", "cortex-a53"},
      {"armv8-a+crc", "cortex-a53"},
      {"armv8-a+crypto", "cortex-a53"},
      {"armv8.1-a", "cortex-a76"},
      {"armv8.2-a", "cortex-a76"},
      {"armv6 vfp", "arm1176"},
      {"armv6 vfpv2", "arm1176"},
      {"armv7-a vfpv3-d16", "cortex-a8,neon=off"},
      {"armv7-a vfpv3", "cortex-a8,neon=off"},
      {"armv7-a neon", "cortex-a8"},
      {"power8", "power8"},
      {"power9", "power9"},
  };
  const auto model = models.find(target.fpu.empty() ? target.cpu : target.cpu + " " + target.fpu);
  if (model != models.end()) return model->second;
  return target.architecture->name == "ppc64le" ? "power10" : "max";
}

}  // namespace rootsmith::target
