#include <catch2/catch.hpp>

#include "registries.hpp"
#include "workspace.hpp"

// The guides to Rust, Go and wheels have their cases in languages_test.cpp.
namespace rootsmith::test {
namespace {

using Catch::Contains;

TEST_CASE_METHOD(Workspace, "the README's example runs as written") {
  sh(R"(cp "$ROOTSMITH_DATA/examples/hello/src/hello.cpp" hello.cc)");
  CHECK_THAT(sh(block_of("../README.md", "")), Contains("Hello") && Contains("rhel7/aarch64"));
}

TEST_CASE_METHOD(Workspace, "the guide to toolchains runs as written") {
  CHECK_THAT(sh(script_of("toolchains.md")),
             Contains("\nHello\n") && Contains("\n1.3.1\n") && Catch::EndsWith("\ntools/activate\n"));
}

TEST_CASE_METHOD(Workspace, "the guide to the audit runs as written") {
  write("app.cc", R"(#include <iostream>
    [[gnu::target("avx2"), gnu::noinline]] void sum_avx2() { asm volatile("vpaddd %ymm0, %ymm0, %ymm0"); }
    int main(int count, char**) { if (count > 1) sum_avx2(); std::cout << count; })");
  sh("mkdir dist; sed 's/count > 1/__builtin_cpu_supports(\"avx2\")/' app.cc | g++ -xc++ - -o dist/app");
  CHECK_THAT(sh(script_of("audit.md")), Contains("GLIBC_2.34 in dist/app"));
  CHECK(Json::parse(read_file(folder / "audit.json"))["files"][0]["verdict"] == "passed");
  sh("g++ app.cc -o dist/app");
  CHECK(call({"audit", "--system", "debian12", "dist"}).status == 1);
}

TEST_CASE_METHOD(Workspace, "the guide to shipping runs as written", "[.full]") {
  sh(R"(rootsmith init acme --release --target rhel7/x86_64; rm acme.yaml
    git init -q; git config user.name Acme; git config user.email releases@example.org
    git add .; git commit -qm Start)");
  CHECK_THAT(sh(script_of("shipping.md")), Contains("identical  acme-rhel7-x86_64_1.0.0-1_amd64.deb"));
  CHECK(sh("dpkg-deb -x out/acme-rhel7-x86_64_1.0.0-1_amd64.deb root; root/usr/bin/acme") == "Hello\n");
}

TEST_CASE_METHOD(Workspace, "the guide to reproducing runs as written", "[.full]") {
  sh(R"(cp -r "$ROOTSMITH_DATA/examples" .)");
  CHECK_THAT(sh(script_of("reproducing.md")),
             Contains("identical  hello-release.tar.zst\nidentical  hello-source.tar.zst\n"));
}

TEST_CASE_METHOD(Workspace, "the guide to images in CI runs as written", "[.full]") {
  const DockerRegistry registry;
  // An extra plan is made before the push, because the guide ends by updating the lock.
  const auto plan_again = replace_all(block_of("ci.md", "## The pipeline"), "plan.json", "built.json");
  const auto script = replace_all(script_of("ci.md"), "rootsmith push", plan_again + "rootsmith push");
  CHECK_THAT(sh(R"(cp "$ROOTSMITH_DATA"/examples/hello/src/* .; IMAGE=$1 CACHE=$2
    podman() { command podman --root "$PWD/root" --runroot "$PWD/run" --storage-driver vfs "$@"; }
    )" + script,
                {registry.url("team/image"), registry.url("team/cache")}),
             Contains("Built target hello") && Contains("Loaded image"));
  CHECK(Json::parse(read_file(folder / "plan.json"))["jobs"].size() == 2);
  CHECK(Json::parse(read_file(folder / "built.json"))["matrix"]["include"].empty());
  CHECK(sh("skopeo inspect --raw --tls-verify=false docker://$1/team/image:latest | jq -c "
           "'[.manifests[].platform.architecture]'",
           {registry.host()}) == "[\"amd64\",\"arm64\"]\n");
  proves("registries", "Distribution");
}

}  // namespace
}  // namespace rootsmith::test
