#pragma once

#include "base/json.hpp"
#include "manual.hpp"
#include "support/programs.hpp"

namespace rootsmith::test {

// A user's folder. Builds in it use the shared store, and scripts find rootsmith on PATH.
class Workspace {
 public:
  TempDir folder;

  void write(const fs::path& name, std::string_view text) const { write_file(folder / name, text); }
  // Writes NAME.yaml.
  void write_spec(const std::string& name, const std::string& body) const;
  Completed call(const Strings& arguments) const;
  // As call, but it must succeed.
  Completed must(const Strings& arguments) const;
  std::string sh(const std::string& script, const Strings& arguments = {}) const;
  Json manifest(const std::string& name) const;
  // Records, through proves(), that the compilers in out/NAME.manifest.json work for its target.
  void prove_toolchain(const std::string& name) const;
  // Unpacks out/NAME-toolchain.tar.zst, moves it to a path with a space, and returns that.
  fs::path unpack_toolchain(const std::string& name) const;
  // Makes `name` a link to a real glibc 2.13 sysroot. Only cases tagged [.real-glibc] use it, as they need a
  // machine that has one.
  void link_real_armv6_sysroot(const std::string& name) const;
};

// Installs programs from conda-forge, and keeps them beside the tests' store. Returns the shell line that
// puts them on PATH.
std::string with_clients(const std::string& packages);

// A Debian 12 repository, as a spec writes it.
inline const std::string bookworm_repository =
    "repositories: [{type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg}]";

// The shipped specs whose toolchains are tested: ROOTSMITH_TEST_TOOLCHAINS, else the prebuilt one.
Strings toolchains_under_test();

// Where a shipped spec's toolchain is unpacked. It is built once for all tests.
fs::path shipped_toolchain(const std::string& name);

// Returns where the toolchain for a target's name is installed, once for all tests. The path has no space.
fs::path installed_toolchain(const std::string& name);

// Runs a script in the workspace with that toolchain activated. $T is its triple and $TOP its folder.
std::string with_toolchain(const Workspace& workspace, const fs::path& toolchain, const std::string& script);

}  // namespace rootsmith::test
