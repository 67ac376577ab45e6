#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "target/libc.hpp"

namespace rootsmith::target {

// The machine that this program runs on.
inline constexpr std::string_view own_triple = ROOTSMITH_MACHINE "-unknown-linux-gnu";

// A machine, from a file of targets/, with one libc. A name is empty where that ecosystem has no such port.
struct Architecture {
  std::string name;
  Strings aliases;
  std::string triple;
  Libc libc;
  std::string debian;
  std::string multiarch;
  std::string rpm;
  std::string conda;
  std::string oci_architecture;
  std::string oci_variant;

  std::uint16_t elf_machine = 0;
  int bits = 0;
  bool big_endian = false;
  std::string loader;
  // The largest page size that distributions' kernels use.
  std::uint64_t page_size = 0;

  // Oldest first. The first level is the baseline.
  Strings cpu_levels;
  // Empty where a target's name stands for the oldest.
  std::string cpu_of_names;
  Strings cpu_features;
  Strings fpus;
  std::string baseline_fpu;

  // As in qemu-NAME.
  std::string qemu;
  // Empty where the usual QEMU runs it.
  std::string qemu_recipe;
  // By "CPU" or "CPU FPU".
  std::map<std::string, std::string> qemu_models;
  std::string newest_qemu_model;
  // For an image whose spec has no target. Empty leaves the choice to QEMU.
  std::string image_qemu_model;

  std::string first_glibc;
  // Each is empty where the first glibc will do.
  std::string first_glibc_with_ifunc;
  std::string oldest_derived_glibc;

  // The sysroots that a target's name can pick: for each version of glibc, a file of specs/sysroots.
  std::map<std::string, std::string> sysroots;
  // The versions of glibc that older ones are derived from, and the oldest that toolchains are known to work
  // on.
  Strings derivation_bases;
  std::string oldest_glibc;

  // For recipes, in the order written.
  std::vector<std::pair<std::string, Strings>> variables;

  // As in a target's name: "armv7-linux-gnueabihf".
  std::string short_triple() const { return name + triple.substr(triple.find("-linux-")); }
  // What its triple has after the libc's word: "eabihf", or nothing.
  std::string abi() const {
    return triple.substr(std::min(triple.size(), triple.rfind('-') + 1 + libc.system.size()));
  }
  // As locks and reports have it: the machine, and its libc if that is not the usual one.
  std::string port_name() const { return libc.is_usual ? name : name + "-" + libc.name; }
  bool same_machine(const Architecture& other) const {
    return elf_machine == other.elf_machine && bits == other.bits && big_endian == other.big_endian;
  }
  bool operator==(const Architecture&) const = default;
};

// Returns a copy that lives as long as the program. Equal values share one.
const Architecture* intern(const Architecture& architecture);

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

// The architecture as a target, with its oldest CPU.
Target baseline(const Architecture& architecture);

// Between 2.32 and 2.34, stat, the start-up files and libpthread changed in ways that cannot be undone.
bool can_derive_glibc(const std::string& base, const std::string& floor);

// QEMU's nearest CPU model at or above the target's, as its -cpu option takes it.
std::string qemu_cpu(const Target& target);

}  // namespace rootsmith::target
