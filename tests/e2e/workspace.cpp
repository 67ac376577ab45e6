#include "workspace.hpp"

#include "base/digest.hpp"

#include <catch2/catch.hpp>

namespace rootsmith::test {

void Workspace::write_spec(const std::string& name, const std::string& body) const {
  write(name + ".yaml", "schema: 1\nname: " + name + "\n" + body + "\n");
}

Completed Workspace::call(const Strings& arguments) const {
  return rootsmith(arguments, folder.path(), {{"ROOTSMITH_CACHE", shared_store()}});
}

Completed Workspace::must(const Strings& arguments) const {
  auto result = call(arguments);
  INFO(shell_join(arguments) << "\n" << result.err);
  REQUIRE(result.status == 0);
  return result;
}

std::string Workspace::sh(const std::string& script, const Strings& arguments) const {
  const auto setting = "export PATH=" + shell_quote(fs::path(ROOTSMITH_PROGRAM).parent_path().string()) +
                       ":$PATH ROOTSMITH_CACHE=" + shell_quote(shared_store().string()) + "\n";
  return shell(setting + script, folder.path(), arguments);
}

Json Workspace::manifest(const std::string& name) const {
  return Json::parse(read_file(folder / ("out/" + name + ".manifest.json")));
}

void Workspace::prove_toolchain(const std::string& name) const {
  const auto facts = split(sh(R"x(jq -r '
    (.target | (.triple | sub("-unknown"; "") | sub("^powerpc"; "ppc") | sub("(?<v>^armv.)[a-z]*"; .v)) +
      if .glibc > "" then ".\(.glibc)" else "" end),
    (.toolchain | (select(.features.c) | "GCC \(.gcc | sub("[.]0$"; ""))" + if .provider == "prebuilt" then " prebuilt" else "" end),
      (select(.llvm.features.c) | "Clang \(.llvm.version | sub("[.].*"; ""))"))' "out/$1.manifest.json")x",
                              {name}),
                           '\n');
  REQUIRE(facts.size() > 1);
  for (std::size_t i = 1; i < facts.size(); ++i) proves(facts[0], facts[i]);
}

fs::path Workspace::unpack_toolchain(const std::string& name) const {
  sh(R"(tar xf "out/$1-toolchain.tar.zst"; mv "$1" "moved $1")", {name});
  return folder / ("moved " + name);
}

void Workspace::link_real_armv6_sysroot(const std::string& name) const {
  const auto tree = environment("ROOTSMITH_TEST_ARMV6_SYSROOT");
  if (!tree) FAIL("Set ROOTSMITH_TEST_ARMV6_SYSROOT, as CONTRIBUTING.md says.");
  fs::create_directory_symlink(fs::absolute(*tree), folder / name);
}

std::string with_clients(const std::string& packages) {
  const auto place = shared_store().string() + "-clients/" + sha256(packages).hex().substr(0, 8);
  shell(R"([[ -d $1/bin ]] || micromamba create -qy -p "$1" --override-channels -c conda-forge $2 >&2)", {},
        {place, packages});
  return "CLIENTS=" + shell_quote(place) + "; PATH=$CLIENTS/bin:$PATH\n";
}

Strings toolchains_under_test() {
  return split(environment("ROOTSMITH_TEST_TOOLCHAINS").value_or("centos7-aarch64-prebuilt"), ' ');
}

fs::path shipped_toolchain(const std::string& name) {
  static const Workspace shared;
  static std::map<std::string, fs::path> unpacked;
  if (!unpacked.contains(name)) {
    shared.must({"build", name, "--locked", "--only", "toolchain"});
    unpacked[name] = shared.unpack_toolchain(name);
  }
  return unpacked[name];
}

fs::path installed_toolchain(const std::string& name) {
  static std::map<std::string, Workspace> installed;
  const auto& workspace = installed[name];
  if (!fs::exists(workspace.folder / "tools")) workspace.must({"install", name, "tools"});
  return workspace.folder / "tools";
}

std::string with_toolchain(const Workspace& workspace, const fs::path& toolchain, const std::string& script) {
  return workspace.sh(
      R"(TOP=$1; source "$TOP/activate"; T=${CC%-gcc}; cp "$ROOTSMITH_DATA"/recipes/internal/trial/* .; )" +
          script,
      {toolchain});
}

}  // namespace rootsmith::test
