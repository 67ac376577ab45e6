// What a toolchain's files tell other people's tools about the machine.
#include <catch2/catch.hpp>

#include "action/graph_json.hpp"
#include "support/programs.hpp"
#include "support/shipped_builds.hpp"

namespace rootsmith::plan {
namespace {

std::string toolchain_file(const std::string& target, const std::string& cpu, const std::string& path) {
  const TempDir folder;
  write_file(folder / "it.yaml", "schema: 1\nname: it\nextends: " + target +
                                     (cpu.empty() ? "\n" : "\ntarget: {cpu: " + cpu + "}\n"));
  const auto spec = spec::load(folder / "it.yaml");
  const auto graph = to_json(plan_build(spec, test::stand_in_lock(spec), {}, {"toolchain"}).graph);
  const auto text = Json::json_pointer("/builtin/parameters/files") / path / "text";
  for (const auto& action : graph.at("actions")) {
    if (action.contains(text)) return action.at(text);
  }
  throw Error(target + " has no file " + path);
}

TEST_CASE("Bazel is told a CPU that its module platforms has, in the version that the toolchain asks for") {
  const auto [target, cpu, version] = GENERATE(
      table<std::string, std::string, std::string>({{"ppc64le-linux-gnu.2.17", "ppc64le", "0.0.10"},
                                                    {"ppc64-linux-gnu.2.17", "ppc", "0.0.10"},
                                                    {"i686-linux-gnu.2.17", "x86_32", "0.0.10"},
                                                    {"loongarch64-linux-gnu", "loongarch64", "1.1.0"}}));
  CHECK_THAT(toolchain_file(target, "", "bazel/BUILD.bazel"),
             Catch::Contains("\"@platforms//cpu:" + cpu + '"'));
  CHECK_THAT(toolchain_file(target, "", "bazel/MODULE.bazel"),
             Catch::Contains("\"platforms\", version = \"" + version + '"'));
}

TEST_CASE("Go uses SSE2 on 32-bit x86 only from the Pentium 4 on") {
  const std::string cpu = GENERATE("i686", "pentium3", "pentium4");
  CAPTURE(cpu);
  const TempDir folder;
  write_file(folder / "activate", toolchain_file("i686-linux-gnu.2.17", cpu, "activate"));
  write_file(folder / "it.go", "package it\nfunc Square(x float64) float64 { return x * x }\n");
  const auto code = test::shell(R"(mkdir libexec; ln -s /bin/true libexec/i686-unknown-linux-gnu-identity
    export GO386=sse2 # Go's default, but not that of Debian's build.
    source ./activate; go tool compile -p it -S it.go)",
                                folder.path());
  CHECK_THAT(code, Catch::Contains(cpu == "pentium4" ? "MULSD" : "runtime.fmul64"));
}

}  // namespace
}  // namespace rootsmith::plan
