#include "spec/recipe_variables.hpp"
#include "spec_folder.hpp"

namespace rootsmith::spec {
namespace {

const std::string two_rows =
    "schema: 1\nimage: {cmd: [all], user: everyone}\n"
    "matrix:\n- {name: a, image: {cmd+: [first]}}\n- {name: b, image: {user: null}}\n";

TEST_CASE_METHOD(SpecFolder, "each row of a matrix is a spec with its own name and lock") {
  write("rows.yaml", two_rows);
  const auto specs = load_all(folder / "rows.yaml");
  REQUIRE(specs.size() == 2);
  CHECK(specs[0].image->cmd == Strings{"all", "first"});
  CHECK(specs[0].image->user == "everyone");
  CHECK(specs[1].name == "b");
  CHECK(specs[1].image->user.empty());
  CHECK(specs[1].lock_file == folder / "b.lock");
  CHECK(load(specs[1].address).document == specs[1].document);
}

TEST_CASE_METHOD(SpecFolder, "a row can be a target's name, under what the file says") {
  write("t.yaml",
        named +
            "target: {hardening: true}\nmatrix: [rhel7/aarch64, {name: small, extends: x86_64-linux-musl}]");
  const auto specs = load_all(folder / "t.yaml");
  REQUIRE(specs.size() == 2);
  CHECK(specs[0].name == "t-rhel7-aarch64");
  CHECK(specs[0].base_name == "t");
  CHECK(specs[0].systems.at(0).name == "rhel7");
  CHECK(specs[0].is_hardened);
  CHECK(specs[1].target->triple == "x86_64-unknown-linux-musl");
  CHECK(load((folder / "t.yaml:rhel7/aarch64").string()).document == specs[0].document);
  check_refused(on_centos + "matrix: [rhel7/x86_64]", 4, "the file's own 'extends' has a target too");
}

TEST_CASE_METHOD(SpecFolder, "a spec extends one row of a matrix, or all of them") {
  write("rows.yaml", two_rows);
  CHECK(read(named + "extends: rows.yaml:a\n").image->cmd == Strings{"all", "first"});
  write("mine.yaml", "schema: 1\nname: mine\nextends: rows.yaml\nimage: {cmd+: [last]}\n");
  const auto specs = load_all(folder / "mine.yaml");
  REQUIRE(specs.size() == 2);
  CHECK(specs[0].name == "mine-a");
  CHECK(specs[0].image->cmd == Strings{"all", "first", "last"});
  CHECK(load("llvm-12-dev").document == load("llvm-dev:llvm-12-dev").document);
}

TEST_CASE_METHOD(SpecFolder, "a faulty matrix is refused at its line") {
  check_refused("schema: 1\nmatrix:\n- {name: a}\n- {name: a}\n", 4, "two rows named 'a'");
  check_refused("schema: 1\nmatrix: []\n", 2, "no rows");
  check_refused("schema: 1\nmatrix:\n- {name: a, imgae: {}}\n", 3, "image");
  check_refused(named + "extends: llvm-dev\nmatrix: [{name: a}]\n", 4, "only one matrix");
}

TEST_CASE_METHOD(SpecFolder, "Clang and libraries are refused where they could not be built") {
  check_refused(on_centos + "llvm: {version: 12}\n", 4, "LLVM 16 or later");
  const auto library = "name: z, source: {url: 'file:///z.tar', sha256: " + std::string(64, 'a') + "}";
  check_refused(on_centos + "libraries: [{" + library + ", build: script}]\n", 4, "go together");
  check_refused(on_centos + "libraries: [{" + library + ", build: cmake, compiler: clang}]\n", 4, "no clang");
  check_refused(on_centos + "libraries: [{name: z, build: cmake}]\n", 4, "lacks the key 'source'");
  check_refused(on_centos + "libraries: [{" + library + ", build: cmake, llvm: {lto: true}}]\n", 4,
                "needs 'build: llvm'");
  const auto with_llvm = [](const std::string& keys) {
    return on_centos + "libraries: [{name: z, build: llvm" + keys + "}]\n";
  };
  check_refused(with_llvm(""), 4, "exactly one of");
  check_refused(with_llvm(", llvm: {version: 8}"), 4, "llvm-project has no version '8'");
  check_refused(with_llvm(", llvm: {version: 9, runs_on: host}"), 4, "into: tarball");
  check_refused(with_llvm(", llvm: {version: 9, runs_on: host}, into: tarball, compiler: gcc"), 4,
                "Remove 'compiler'");
}

TEST_CASE("LLVM from source takes its recipe's source, and by default the target's back end") {
  const auto spec = load("debian12-armv7-libllvm");
  CHECK(spec.sources.at("library-llvm").package == "llvm-toolchain-9");
  CHECK(variables_of(spec, spec.libraries.at(0).build)["BACK_ENDS"] == Strings{"ARM"});
}

}  // namespace
}  // namespace rootsmith::spec
