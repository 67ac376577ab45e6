#include <catch2/catch.hpp>

#include "base/json.hpp"
#include "support/programs.hpp"

namespace rootsmith::test {
namespace {

TEST_CASE("list names each shipped spec with its target and compiler") {
  const auto table = split(rootsmith({"list"}).out, '\n');
  const auto specs = Json::parse(rootsmith({"list", "--json"}).out)["specs"];
  REQUIRE(table.size() == specs.size() + 1);
  CHECK_THAT(table[1], Catch::StartsWith("centos7-aarch64 ") && Catch::Contains("gcc 14.2.0"));
  CHECK(specs[0]["target"] == "aarch64-unknown-linux-gnu");
  CHECK(specs[0]["glibc"] == "2.17");
}

TEST_CASE("bash completes commands, flags and shipped specs") {
  CHECK(shell(R"x(
    source "$1/completions/rootsmith"
    offers() { COMP_WORDS=("$program" "$@") COMP_CWORD=$#; _rootsmith "$program" "${*: -1}"; echo "${COMPREPLY[*]}"; }
    program=$2
    offers re; offers --cache store build --k; offers plan glibc2.13)x",
              {}, {ROOTSMITH_SOURCE_DIR, ROOTSMITH_PROGRAM}) ==
        "reproduce\n--keep-going\nglibc2.13-armv6 glibc2.13-armv7\n");
}

TEST_CASE("init writes a valid spec and never overwrites") {
  const TempDir folder;
  const std::string name = GENERATE("mine", "2.40", "null", "centos7-aarch64-prebuilt");
  const auto file = name + ".yaml";
  CHECK(rootsmith({"init", name}, folder.path()).out == file + "\n");
  CHECK(rootsmith({"check", file}, folder.path()).out == file + ": ok\n");
  CHECK(Json::parse(rootsmith({"show", "--json", file}, folder.path()).out)["name"] == name);

  write_file(folder / file, "edited");
  CHECK(rootsmith({"init", file}, folder.path()).status == 2);
  CHECK(read_file(folder / file) == "edited");
}

TEST_CASE("init takes each form of a target's name") {
  const TempDir folder;
  const std::string target = GENERATE("rhel7/aarch64", "rhel8/x86_64:clang", "x86_64-linux-musl");
  rootsmith({"init", "it", "--target", target, "--libraries", "curl, zlib", "--release"}, folder.path());
  CHECK(rootsmith({"check", "it.yaml"}, folder.path()).out == "it.yaml: ok\n");
}

TEST_CASE("init refuses a name that is a path") {
  const TempDir folder;
  fs::create_directory(folder / "a");
  CHECK(rootsmith({"init", "a/b"}, folder.path()).status == 2);
  CHECK(fs::is_empty(folder / "a"));
}

TEST_CASE("check reports every spec, and errors by file and line") {
  const TempDir folder;
  write_file(folder / "bad.yaml", "schema: 1\nnmae: x\n");
  const auto result = rootsmith({"check", "bad.yaml", "ci", "common/gcc-14.yaml"}, folder.path());
  CHECK(result.status == 2);
  CHECK_THAT(result.err, Catch::StartsWith("bad.yaml:2: unknown key 'nmae'\n  Did you mean 'name'?"));
  CHECK_THAT(result.out, Catch::StartsWith("ci: ok\ncommon/gcc-14.yaml: ok as a shared part"));
  const auto specs =
      Json::parse(rootsmith({"check", "--json", "bad.yaml", "ci"}, folder.path()).out)["specs"];
  CHECK(specs[0]["valid"] == false);
  CHECK(specs[1]["valid"] == true);
}

TEST_CASE("what show prints is the same spec") {
  const TempDir folder;
  write_file(folder / "flat.yaml", rootsmith({"show", "debian12-armv7"}).out);
  const auto flat = Json::parse(rootsmith({"show", "--json", "flat.yaml"}, folder.path()).out);
  CHECK(flat == Json::parse(rootsmith({"show", "--json", "debian12-armv7"}).out));
  CHECK(flat["binutils"]["version"] == "2.40");
}

}  // namespace
}  // namespace rootsmith::test
