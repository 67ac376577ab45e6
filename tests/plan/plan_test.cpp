#include <catch2/catch.hpp>

#include "action/graph_json.hpp"
#include "action/key.hpp"
#include "spec/shipped.hpp"
#include "support/shipped_builds.hpp"

namespace rootsmith::plan {
namespace {

// Maps each step's short name to its key.
std::map<std::string, Digest> keys_of(const action::Graph& graph) {
  std::map<std::string, Digest> keys;
  for (const auto& [step, key] : recipe_keys(graph.targets())) keys[step->short_name()] = key;
  return keys;
}

action::Command command_of(const std::string& spec, const std::string& name) {
  const auto graph = test::graph_of(spec::load(spec));
  for (const auto* step : in_order(graph.targets())) {
    if (step->short_name() == name) return *step->command();
  }
  throw Error(spec + " has no step " + name);
}

Strings arguments_of(const std::string& spec, const std::string& name) {
  const auto all = command_of(spec, name).arguments;
  // The first four arguments belong to bash, not to the script.
  return {all.begin() + 4, all.end()};
}

TEST_CASE("every shipped spec with a lock has a graph, which holds no path of this machine") {
  int planned = 0;
  for (const auto& file : spec::shipped_specs()) {
    for (const auto& spec : spec::load_all(file.stem())) {
      if (!fs::exists(spec.lock_file)) continue;
      INFO(spec.name);
      const auto graph = test::graph_of(spec);
      const auto text = to_json(graph).dump();
      CHECK((text.find(shipped_data().string() + "/") == text.npos));
      CHECK((keys_of(action::graph_from_json(Json::parse(text))) == keys_of(graph)));
      ++planned;
    }
  }
  CHECK(planned >= 18);
}

TEST_CASE("a target's facts and a spec's choices reach configure, with the spec's flags last") {
  CHECK(arguments_of("glibc2.13-armv7", "gcc compiler") ==
        Strings{"--enable-languages=c,c++,fortran,lto", "--with-arch=armv7-a", "--enable-shared=libgcc",
                "--enable-default-pie", "--with-float=hard", "--with-fpu=vfpv3-d16",
                "--disable-gnu-indirect-function", "--enable-lto", "--enable-plugin",
                "--enable-threads=posix", "--disable-multilib", "--disable-werror"});
  CHECK_THAT(join(arguments_of("debian12-armv7-libllvm", "library llvm"), " "),
             Catch::Contains("-DLLVM_TARGETS_TO_BUILD=ARM ") &&
                 Catch::Contains("COMPONENTS=LLVM;llvm-headers ") &&
                 Catch::EndsWith("-DLLVM_ENABLE_LTO=ON -DCMAKE_BUILD_TYPE=MinSizeRel"));
}

TEST_CASE("a native toolchain is built by its cross toolchain, and shares its runtimes") {
  const auto cross = keys_of(test::graph_of(spec::load("centos7-aarch64")));
  const auto native = keys_of(test::graph_of(spec::load("centos7-aarch64-native")));
  CHECK(native.at("gcc runtimes") == cross.at("gcc runtimes"));
  CHECK_FALSE(native.contains("native gcc runtimes"));
  CHECK(command_of("centos7-aarch64-native", "native gcc compiler").environment.at("HOST") ==
        "aarch64-host-linux-gnu");
  CHECK(command_of("centos7-aarch64-native", "trial").emulation->cpu == "cortex-a53");
}

TEST_CASE("one GMP serves every target") {
  CHECK(keys_of(test::graph_of(spec::load("centos7-aarch64"))).at("gmp") ==
        keys_of(test::graph_of(spec::load("debian11-s390x"))).at("gmp"));
}

TEST_CASE("the key of a set of packages follows the prefix that it is used at") {
  auto spec = spec::load("centos7-aarch64-prebuilt");
  const auto before = keys_of(test::graph_of(spec)).at("merge gcc packages");
  spec.package_sets.at("gcc").prefix = "/elsewhere";
  CHECK(keys_of(test::graph_of(spec)).at("merge gcc packages") != before);
}

}  // namespace
}  // namespace rootsmith::plan
