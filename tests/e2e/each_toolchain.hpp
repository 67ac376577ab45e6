#pragma once

#include <catch2/catch.hpp>

#include "workspace.hpp"

namespace rootsmith::test {

// Its cases run once for each toolchain under test.
struct EachToolchain : Workspace {
  std::string name = GENERATE(from_range(toolchains_under_test()));

  std::string use(const std::string& script) const {
    INFO(name);
    return with_toolchain(*this, shipped_toolchain(name), script);
  }
};

// Cases that need 64-bit ARM use this. They run with the prebuilt GCC, and again with the GCC from source if
// that is under test.
struct EachArm64Gcc : Workspace {
  std::string name =
      GENERATE(filter([](const std::string& spec) { return spec.starts_with("centos7-aarch64"); },
                      from_range(toolchains_under_test())));

  // Installs that GCC for a Debian sysroot with more than libc, at a path with a space.
  fs::path on_debian(const std::string& cpu) const {
    write_spec(
        cpu, "extends: " + name + "\ntarget: {glibc: 2.36, cpu: " + cpu + "}\n" +
                 "gcc: {without: [openmp, sanitizers]}\nsysroot: {subdirectory: null, dependencies: true, " +
                 bookworm_repository + ", packages: [libc6-dev, libpng-dev, libblas-dev, libcjson-dev]}");
    must({"install", cpu + ".yaml", "for " + cpu});
    return folder / ("for " + cpu);
  }
};

}  // namespace rootsmith::test
