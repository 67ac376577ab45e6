#include <catch2/catch.hpp>

#include "support/server.hpp"
#include "workspace.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

const Strings four_targets{"rhel7/aarch64", "rhel7/x86_64", "armv7-linux-gnueabihf.2.17",
                           "x86_64-linux-musl"};

// A project from debian-projects, on a machine whose Cargo and Go are set to loopback mirrors.
struct LanguageProject : Workspace {
  Server mirrors{folder / "served"};
  std::string project;

  // Fetches the project. `tool` is the rootsmith tool, if any, that is needed to make its lock file.
  void take(const std::string& name, const std::string& tool = "") {
    project = name;
    write("cargo-home/config.toml", "source.crates-io.replace-with = 'm'\nsource.m.registry = 'sparse+" +
                                        mirrors.url() + "/crates/index/'\n");
    if (!tool.empty()) {
      write_spec("locking", "extends: rhel7/aarch64\ntools: [" + tool + "]");
      must({"install", "locking.yaml", "locking"});
    }
    sh(R"(PATH=$PWD/locking/bin:$PATH "$1/tests/e2e/debian-projects" served "$2" "$3")",
       {ROOTSMITH_SOURCE_DIR, mirrors.url(), name});
  }

  std::string in_project(const std::string& script) const {
    return sh(R"(unset ROOTSMITH_MIRROR_CRATES_IO ROOTSMITH_MIRROR_GO_PROXY CARGO_NET_OFFLINE
      export CARGO_HOME=$PWD/cargo-home GOPROXY=$2/go GOSUMDB=off GOMODCACHE=$PWD/modules GOFLAGS=-modcacherw
      cd "$1"
      )" + script,
              {project, mirrors.url()});
  }

  // Applies `change` to a copy of the project, and returns the error, which must come before the release's
  // command starts.
  std::string failure_after(const std::string& change) const {
    auto said =
        in_project("cp -r . ../changed; cd ../changed\n" + change +
                   "\nif rootsmith build app.yaml --only release 2>&1; then exit 1; fi; rm -r ../changed");
    CHECK_THAT(said, !Contains("release build"));
    return said;
  }

  // The SBOM's packages of that type, which the output contains.
  std::string contained(const std::string& type) const {
    return in_project("jq -r --arg type pkg:" + type + R"x( '
      [.relationships[] | select(.relationshipType == "CONTAINS").relatedSpdxElement] as $held | .packages[] |
      select(.SPDXID | IN($held[])) | select(.externalRefs[0].referenceLocator | startswith($type)).name' out/app.spdx.json | xargs)x");
  }

  // Returns what the released program prints on the target. `test` runs in the shell that the guide leaves.
  std::string follow_guide(const std::string& test) const {
    CHECK_THAT(in_project(script_of("rust-and-go.md") + test + " >&2; rm -r inputs"),
               Contains("identical  app-release.tar.zst"));
    return in_project("tar xf out/app-release.tar.zst -C ..; ../toolchain/bin/*-run ../app/bin/*");
  }

  void release_everywhere(const std::string& keys) const {
    write(project + "/app.yaml", "schema: 1\nname: app\nmatrix: [" + join(four_targets, ", ") + "]\n" + keys);
    in_project("rootsmith build app.yaml --only release; rootsmith vendor out/*.manifest.json ../inputs");
    in_project(R"(audit() { rootsmith audit "$@" >&2; }
      audit --system rhel7 out/app-rhel7-*-release.tar.zst
      audit --target armv7 --glibc 2.17 out/app-armv7*-release.tar.zst
      audit --target x86_64-linux-musl out/app-*musl-release.tar.zst)");
    // The downloads are deleted from the store, so that reproducing must use the vendored copies.
    CHECK(in_project(R"(jq -r '.dependencies.release[].sha256' out/*.manifest.json | while read -r hash; do
        rm -f "$ROOTSMITH_CACHE/downloads/$hash"*; done
      for manifest in out/*.manifest.json; do rootsmith reproduce $manifest --vendor ../inputs --only release; done |
        grep -c '^identical.*release.tar')") == "4\n");
    CHECK(in_project(
              "for file in out/*-release.tar.zst; do tar tf $file; done | grep -cE 'licences/(rust|go)/$'") ==
          "4\n");
  }

  void build_wheels(const std::string& keys) const {
    write(project + "/w.yaml",
          "schema: 1\nname: w\nmatrix: [manylinux2014/aarch64, manylinux2014/x86_64]\n" + keys);
    in_project("rootsmith build w.yaml --only wheels");
    CHECK(in_project(with_clients("python=3.13 pip auditwheel") + R"x(for wheel in out/*.whl; do
        tag=$(auditwheel show $wheel | xargs | grep -oP 'following platform tag: \K\w+')
        [[ $wheel == *[-.]$tag.* ]] && echo agrees || echo "$wheel is $tag"
      done | uniq -c | xargs
      pip -q install --no-index --no-deps --target ../installed out/*-cp313-*x86_64.whl
      for manifest in out/*.manifest.json; do rootsmith reproduce $manifest --only wheels; done | grep -c '^identical.*whl')x") ==
          "4 agrees\n4\n");
  }
};

TEST_CASE_METHOD(LanguageProject, "the guide to Rust gives a release with its crates", "[.full]") {
  take("packer", "rust");
  CHECK(follow_guide("cargo test --target-dir ../target") == "cbf43926 14\n");
  CHECK(contained("cargo") == "itoa libc libz-sys\n");
  CHECK_THAT(in_project("tar tf out/app-release.tar.zst"),
             Contains("licences/itoa@1.0.14/LICENSE-MIT") && Contains("licences/rust/LICENSE-MIT"));

  CHECK_THAT(failure_after("rm Cargo.lock"), Contains("has no Cargo.lock"));
  CHECK_THAT(failure_after("sed -i 's/^itoa.*/shlex = \"1\"/' Cargo.toml"),
             Contains("Cargo.lock does not fit"));
  CHECK_THAT(failure_after("sed -Ei '/^name = \"itoa\"/,+3s/^(checksum = .)..../\\10000/' Cargo.lock"),
             Contains("crate itoa 1.0.14 of Cargo.lock") && Contains("wrong bytes"));
}

TEST_CASE_METHOD(LanguageProject, "a crate from git is offered, vendored, and missed clearly") {
  project = "app";
  write("repository/Cargo.toml", "[workspace]\nmembers = ['inner']\npackage.version = '2.0.0'\n");
  write("repository/LICENSE", "Free.");
  write("repository/inner/Cargo.toml", "[package]\nname = 'inner'\nversion.workspace = true\n");
  // The folder's path makes the commit unique, so that the store cannot have it from an earlier run.
  write("repository/inner/src/lib.rs", "// " + folder.path().string() + "\npub const SEVEN: i32 = 7;\n");
  write("app/src/main.rs", "extern crate inner;\nfn main() { print!(\"{}\", inner::SEVEN) }\n");
  write("app/app.yaml",
        R"({schema: 1, name: app, extends: rhel7/aarch64, tools: [rust], release: {source: ., root: dist,
    command: cargo install --locked --path . --root dist, test: 'test $(bin/app) = 7'}})");
  const auto said = in_project(
      R"x((cd ../repository; git init -q; git add .; git -c user.name=a -c user.email=a@example.org commit -qm a)
    url=file://$(realpath ../repository) commit=$(git -C ../repository rev-parse HEAD)
    printf '[package]\nname = "app"\nversion = "1.0.0"\n[dependencies]\ninner.git = "%s"\n' $url >Cargo.toml
    printf '[[package]]\nname = "%s"\nversion = "%s"\n%s\n' app 1.0.0 'dependencies = ["inner"]' \
      inner 2.0.0 "source = \"git+$url#$commit\"" | sed '1i version = 4' >Cargo.lock
    mv ../repository ../away; rootsmith build app.yaml --only release 2>&1 || mv ../away ../repository
    rootsmith build app.yaml --only release; rootsmith vendor app.yaml ../inputs; rm -rf ../repository
    # The store forgets that it has the commit.
    rm "$ROOTSMITH_CACHE/notes/$(printf "commit $commit" | sha256sum | cut -c-64)"
    rootsmith build app.yaml --only release --vendor ../inputs
    rootsmith reproduce out/app.manifest.json --only release)x");
  CHECK_THAT(said,
             Contains("Cargo.lock: cannot get inner 2.0.0") && Contains("identical  app-release.tar.zst"));
  CHECK(contained("cargo") == "inner\n");
  CHECK(in_project("tar xOf out/app-release.tar.zst app/licences/inner@2.0.0/LICENSE") == "Free.");
}

TEST_CASE_METHOD(LanguageProject, "the guide to Go gives a release with its modules", "[.full]") {
  take("summer", "go");
  CHECK(follow_guide("go test ./...") == "cbf43926\n");
  CHECK(contained("golang") == "github.com/BurntSushi/toml\n");
  CHECK(in_project(R"x(cp -r . ../vendoring; cd ../vendoring; source ../toolchain/activate
    mkdir ../tool; echo 'module example.org/tool' >../tool/go.mod; echo 'package main; func main() {}' >../tool/main.go
    go mod edit -require example.org/tool@v1.0.0 -replace example.org/tool=../tool -tool example.org/tool
    go mod vendor; ls vendor/example.org
    tar tf "$(rootsmith build app.yaml --only release | grep release.tar)" | grep -c bin/.)x") ==
        "tool\n1\n");
  CHECK_THAT(failure_after("rm go.sum"), Contains("missing go.sum entry"));
  CHECK_THAT(failure_after("sed -Ei '1s/h1:..../h1:AAAA/' go.sum"), Contains("wrong bytes"));
}

TEST_CASE_METHOD(LanguageProject, "the guide to wheels gives one for the stable ABI, with its libraries") {
  sh(R"(cp -r "$1/tests/e2e/languages/adder" .)", {ROOTSMITH_SOURCE_DIR});
  project = "adder";
  CHECK_THAT(in_project(script_of("wheels.md")), Contains("identical  adder-1.0"));
  CHECK(in_project("ls out/*.whl") ==
        "out/adder-1.0-cp311-abi3-manylinux2014_aarch64.manylinux_2_17_aarch64.whl\n");
  CHECK_THAT(in_project("rootsmith audit out/*.whl"), Contains("manylinux2014"));
  CHECK_THAT(in_project("unzip -l out/*.whl"), Contains("adder.libs/libz-") &&
                                                   Contains("adder.libs/libstdc++-rootsmith-") &&
                                                   Contains("licenses/bundled/zlib/"));
  CHECK_THAT(in_project("rootsmith log wheels.yaml 'wheel build for Python 3.13'"),
             Contains("serves this Python too"));
  CHECK_THAT(in_project("rootsmith log wheels.yaml 'wheel test on Python 3.13'"), Contains("1 passed"));
}

TEST_CASE_METHOD(Workspace, "NumPy's headers give a wheel's build the sizes of the compiler's target",
                 "[.full]") {
  // Bottleneck pulls in NumPy. The build machine's compiler with -m32 stands in for a 32-bit target's.
  write("sizes/pyproject.toml", "build-system.requires = ['setuptools', 'bottleneck']");
  write("sizes/sizes.c", R"(#include <numpy/numpyconfig.h>
    sizes: NPY_SIZEOF_LONG NPY_SIZEOF_INTP NPY_SIZEOF_UINTP NPY_SIZEOF_PY_INTPTR_T NPY_SIZEOF_LONGDOUBLE \
      NPY_SIZEOF_COMPLEX_LONGDOUBLE)");
  write("sizes/setup.py", R"(import numpy, os, setuptools
os.system(f"for cc in $CC \"$CC_FOR_BUILD -m32\"; do $cc -E -P -I{numpy.get_include()} sizes.c; done >sizes.py")
setuptools.setup(name="sizes", version="1", py_modules=["sizes"]))");
  write_spec("it", "extends: manylinux2014/aarch64\nwheels: {source: sizes, python: [3.13]}");
  must({"build", "it.yaml", "--only", "wheels"});
  CHECK(sh("unzip -p out/*.whl sizes.py | xargs") ==
        "sizes: 8 8 8 8 16 (2 * 16) sizes: 4 4 4 4 12 (2 * 12)\n");
}

TEST_CASE_METHOD(LanguageProject, "ripgrep is released for four targets, and syft reads its crates",
                 "[.full]") {
  take("ripgrep", "rust");
  // Without PCRE2_SYS_STATIC=0, the crate would build its own PCRE2 for musl, and Debian removes that copy.
  release_everywhere(R"(tools: [rust]
libraries: [pcre2]
release:
  source: .
  command: PCRE2_SYS_STATIC=0 cargo install --locked --path . --features pcre2 --root dist --no-track
  root: dist
  test: bin/rg --pcre2 --quiet 'ripgrep(?= is)' $ROOTSMITH_SOURCE)");
  CHECK_THAT(
      in_project(with_clients("syft=1.44") + "SYFT_CHECK_FOR_APP_UPDATE=false syft -q convert "
                                             "out/app-rhel7-aarch64.spdx.json -o syft-table | tr -s ' '"),
      Contains("regex-automata 0.4.9 rust-crate"));
  for (const auto& target : four_targets) proves("Rust", target);
}

TEST_CASE_METHOD(LanguageProject, "so is a Rust program with a -sys crate", "[.full]") {
  take("lz4", "rust");
  release_everywhere(R"(tools: [rust]
libraries: [lz4]
release:
  source: .
  command: cargo install --locked --path . --root dist --no-track
  root: dist
  test: cp bin/lz4 copy && bin/lz4 copy && rm copy && bin/lz4 copy.lz4 && cmp copy bin/lz4)");
  CHECK_THAT(
      in_project(
          "rootsmith reproduce out/app-rhel7-aarch64.manifest.json --vendor ../inputs --cache ../empty"),
      Contains("identical  app-rhel7-aarch64-release.tar.zst"));
}

TEST_CASE_METHOD(LanguageProject, "so is a Go program with cgo, and syft reads its modules", "[.full]") {
  take("badger", "go");
  release_everywhere(R"(tools: [go]
libraries: [zstd]
release:
  source: .
  command: go build -o dist/bin/ ./badger
  root: dist
  test: mkdir db && bin/badger restore --dir db --backup-file /dev/null && bin/badger info --dir db)");
  CHECK_THAT(
      in_project(with_clients("syft=1.44") + "SYFT_CHECK_FOR_APP_UPDATE=false syft -q convert "
                                             "out/app-rhel7-aarch64.spdx.json -o syft-table | tr -s ' '"),
      Contains("github.com/DataDog/zstd v1.0.0 go-module"));
  for (const auto& target : four_targets) proves("Go", target);
}

TEST_CASE_METHOD(LanguageProject, "setuptools builds PyYAML's wheels, which bundle libyaml", "[.full]") {
  take("pyyaml");
  build_wheels(R"(libraries:
  - {name: yaml, source: {package: libyaml, suite: trixie}, build: cmake, flags: [-DBUILD_SHARED_LIBS=ON, -DBUILD_TESTING=OFF]}
wheels: {source: ., python: [3.10, 3.13], env: {PYYAML_FORCE_LIBYAML: 1}, test: pytest -q})");
  CHECK_THAT(in_project("ls ../installed/*.libs"), Contains("libyaml-"));
  proves("wheel back ends", "setuptools");
  proves("wheels", "manylinux2014/aarch64");
  proves("wheels", "manylinux2014/x86_64");
}

TEST_CASE_METHOD(LanguageProject, "scikit-build-core builds PyZMQ's wheels", "[.full]") {
  take("pyzmq");
  build_wheels(R"(libraries:
  - name: zeromq
    source: {package: zeromq3, suite: trixie}
    build: cmake
    flags: [-DBUILD_STATIC=OFF, -DBUILD_TESTS=OFF, -DWITH_PERF_TOOL=OFF, -DWITH_DOCS=OFF, -DENABLE_WS=OFF]
wheels:
  source: .
  python: [3.10, 3.13]
  # This version does not compile with a later Cython.
  requires: [cython<3.1, packaging, scikit-build-core]
  test: cd tests && pytest -q test_context.py test_message.py test_pair.py test_pubsub.py test_reqrep.py)");
  proves("wheel back ends", "scikit-build-core");
}

TEST_CASE_METHOD(LanguageProject, "meson-python builds python-rtmidi's wheels", "[.full]") {
  take("rtmidi");
  // Only the tests that upstream runs on its wheels are run, because the others need a sound card.
  build_wheels(R"(libraries:
  - name: alsa
    source: {package: alsa-lib, suite: trixie}
    build: autotools
    flags: [--disable-static, --disable-mixer, --disable-ucm, --disable-topology, --disable-python]
wheels:
  source: .
  python: [3.10, 3.13]
  config_settings: {setup-args: [-Djack=false, -Dverbose=false]}
  test: pytest -q -m ci -k 'not jack')");
  proves("wheel back ends", "meson-python");
}

TEST_CASE_METHOD(LanguageProject, "maturin builds rpds-py's wheels", "[.full]") {
  take("rpds", "rust");
  build_wheels("tools: [rust]\nwheels: {source: ., python: [3.10, 3.13], test: pytest -q}");
  proves("wheel back ends", "maturin");
}

TEST_CASE_METHOD(LanguageProject, "wheels for ARMv7 and musl are tested on a Python from source", "[.full]") {
  take("markupsafe");
  write("markupsafe/w.yaml", R"({schema: 1, name: w, matrix: [armv7-linux-gnueabihf.2.17, x86_64-linux-musl],
    wheels: {source: ., python: [3.13], test: pytest -q}})");
  CHECK(in_project("rootsmith build w.yaml --only wheels >&2; cd out; ls *.whl") ==
        "markupsafe-2.1.5-cp313-cp313-manylinux2014_armv7l.manylinux_2_17_armv7l.whl\n"
        "markupsafe-2.1.5-cp313-cp313-musllinux_1_2_x86_64.whl\n");
  proves("wheels", "armv7-linux-gnueabihf.2.17");
  proves("wheels", "x86_64-linux-musl");
}

}  // namespace
}  // namespace rootsmith::test
