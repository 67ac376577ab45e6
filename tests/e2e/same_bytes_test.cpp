#include <catch2/catch.hpp>

#include "workspace.hpp"

namespace rootsmith::test {
namespace {

// The second build has only the first one's downloads, and an installed copy of the program.
void check_same_bytes_elsewhere(const Workspace& workspace, const std::string& name) {
  workspace.must({"build", name, "--locked"});
  CHECK(workspace.sh(R"(
    cmake --install "$2" --prefix "$PWD/other/installed here" >&2
    rootsmith cache info --cache other/store >&2
    for digest in $(grep -oE '[0-9a-f]{64}' "out/$1.manifest.json" | sort -u); do
      [[ ! -e $ROOTSMITH_CACHE/downloads/$digest ]] || cp "$ROOTSMITH_CACHE/downloads/$digest" other/store/downloads
    done
    chmod -R g+w other; chmod 755 .
    user=()
    if ((EUID == 0)); then
      chown -R 4321:4321 other
      user=(setpriv --reuid 4321 --regid 4321 --clear-groups)
    fi
    cd other; umask 077
    "${user[@]}" env -i PATH=/usr/bin:/bin HOME="$PWD" ROOTSMITH_PUBLIC_MIRRORS=off TZ=Asia/Kathmandu LC_ALL=C.UTF-8 \
      CFLAGS=-Werror setarch linux32 "installed here/bin/rootsmith" build "$1" --locked --offline --cache store -j 3 >&2
    diff -r ../out out && ls out | wc -l)",
                     {name, ROOTSMITH_BINARY_DIR}) == "8\n");
  proves("built twice", name);
}

TEST_CASE_METHOD(Workspace,
                 "another user, folder, store, umask, locale, zone and job count give the same bytes") {
  check_same_bytes_elsewhere(*this, "centos7-aarch64-prebuilt");
}

TEST_CASE_METHOD(Workspace, "compilers from source come out the same bytes too", "[.full]") {
  check_same_bytes_elsewhere(*this, "centos7-aarch64");
}

TEST_CASE_METHOD(Workspace, "and so does a GCC that is built with a profile", "[.full]") {
  write_spec("manual", block_of("compilers.md", "### A faster GCC", "yaml"));
  // This is the compiler that the benchmark measures.
  write_spec("it", "extends: manual.yaml\ngcc: {version: 14.3.0}");
  must({"build", "it.yaml", "--only", "toolchain"});
  CHECK(sh("rootsmith vendor it.yaml inputs >&2; rootsmith build it.yaml --only toolchain --vendor inputs "
           "--cache empty -j 3 -o again >&2; diff -r out again")
            .empty());
  proves("built twice", "a profiled GCC");
}

TEST_CASE_METHOD(Workspace, "Clang's runtimes and GPU builtins come out the same bytes too", "[.full]") {
  check_same_bytes_elsewhere(*this, "centos7-aarch64-llvm");
}

}  // namespace
}  // namespace rootsmith::test
