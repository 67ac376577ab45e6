#include <catch2/catch.hpp>

#include "workspace.hpp"

namespace rootsmith::test {
namespace {

const std::string own_spec = ROOTSMITH_SOURCE_DIR "/specs/rootsmith.yaml";

struct Installing : Workspace {
  // Leaves the portable program in the folder "portable".
  void unpack_portable(const std::string& machine) const {
    must({"build", own_spec + ":" + machine, "--locked", "--only", "release", "-o", "first"});
    sh("mkdir portable; tar xf first/*-release.tar.gz -C portable --strip-components=1");
  }

  static std::string debian(const std::string& suite, const std::string& key) {
    // A mirror's index of forky soon expires, and `archived` accepts an expired index.
    const std::string archived = suite == "forky" ? ", archived: true" : "";
    return "repositories: [{type: deb, mirror: debian, suite: " + suite + archived +
           ", keyring: common/keys/debian-" + key + ".gpg}]";
  }

  void unpack_debian(const std::string& suite, const std::string& key,
                     const std::string& package = "dash") const {
    write_spec(suite, "rootfs: {configure: false, essential: true, packages: [" + package + "], " +
                          debian(suite, key) + "}");
    sh("rootsmith build $1.yaml --only rootfs >&2; mkdir $1; tar xf out/$1-rootfs.tar.zst -C $1", {suite});
  }

  // Leaves glibc 2.17 and a shell in the folder "old".
  void unpack_oldest() const {
    sh(R"(rootsmith build centos7-x86_64 --locked --only sysroot >&2
      mkdir -p old/bin; tar xf out/centos7-x86_64-sysroot.tar.zst -C old; cp /bin/busybox old/bin/sh)");
  }

  // Runs a script with the portable program in that root, as an ordinary user with an empty store and no
  // network.
  std::string in_root(const std::string& root, const std::string& script) const {
    return sh(R"x(mkdir -p $1/{dev,proc,tmp,work,source}; trap 'chmod -R u+w store; rm -rf store' EXIT
      bwrap --unshare-user --uid 1000 --gid 1000 --unshare-net --clearenv --ro-bind $1 / --dev /dev --bind /proc /proc \
        --tmpfs /tmp --bind . /work --ro-bind "$3" /source --chdir /work --setenv ROOTSMITH_CACHE /work/store \
        --setenv PATH /work/portable/bin:/usr/bin:/bin /bin/sh -ec "$2")x",
              {root, script, ROOTSMITH_SOURCE_DIR});
  }
};

TEST_CASE_METHOD(Workspace, "a bundled bubblewrap is used, unless only the system's can start a sandbox") {
  CHECK(sh(R"x(mkdir -p bin libexec/rootsmith; cp "$(type -P rootsmith)" bin
    for program in bwrap false; do
      cp "$(type -P $program)" libexec/rootsmith/bwrap
      bin/rootsmith doctor | grep -o '[a-z]*/bwrap'
    done)x") == "rootsmith/bwrap\nbin/bwrap\n");
}

TEST_CASE_METHOD(Installing, "the portable program writes the same bytes on every system", "[.full]") {
  CHECK_THAT(
      sh(R"(ln -s "$ROOTSMITH_DATA/specs" .; )" + block_of("installing.md", "## The portable tarball") +
         "mv rootsmith-x86_64 portable; rm specs"),
      Catch::Contains("libexec/rootsmith/bwrap"));
  unpack_oldest();
  for (const auto& [suite, key] : {std::pair("bullseye", "11"), {"bookworm", "12"}, {"trixie", "13"}})
    unpack_debian(suite, key);
  // The file's name is not ASCII, and only some of these systems have a locale for it.
  write_spec("names", "rootfs: {configure: false, files: [{path: café, text: au lait}]}\nimage: {}");
  const std::string build =
      "rootsmith build centos7-aarch64-prebuilt --only toolchain --vendor inputs -o $out; rootsmith build "
      "names.yaml -o $out";
  sh("rootsmith vendor centos7-aarch64-prebuilt inputs; out=here; " + build);
  for (const std::string root : {"old", "bullseye", "bookworm", "trixie"}) {
    INFO(root);
    in_root(root, "out=in-" + root + "; " + build);
    CHECK(sh("cd in-$1; sha256sum *.tar*", {root}) == sh("cd here; sha256sum *.tar*"));
  }
  for (const auto* host : {"glibc 2.17", "Debian 11", "Debian 12", "Debian 13"})
    proves("portable for x86-64", host);
}

TEST_CASE_METHOD(Installing, "it checks a repository's signature with its own gpgv", "[.full]") {
  unpack_portable("x86_64");
  write_spec("it", "rootfs: {configure: false, packages: [dash], " + debian("trixie", "13") + "}");
  write_spec("other", "rootfs: {configure: false, packages: [dash], " + debian("trixie", "7") + "}");
  CHECK_THAT(sh("PATH=/none portable/bin/rootsmith lock it.yaml; cat it.lock"), Catch::Contains("\"libc6\""));
  CHECK_THAT(sh("! PATH=/none portable/bin/rootsmith lock other.yaml 2>&1"),
             Catch::Contains("signed by none"));
}

TEST_CASE_METHOD(Installing, "it builds itself again, from nothing, to the same bytes", "[.full]") {
  unpack_portable("x86_64");
  // The source is a checkout, and only git can say which of its files are ignored.
  unpack_debian("bullseye", "11", "git");
  must({"vendor", own_spec + ":x86_64", "inputs"});
  in_root("bullseye",
          "rootsmith build /source/specs/rootsmith.yaml:x86_64 --only release --vendor inputs -o second");
  CHECK(sh("cd second; sha256sum *release*") == sh("cd first; sha256sum *release*"));
  proves("built twice", "rootsmith itself");
}

TEST_CASE_METHOD(Installing, "on an arm64 machine it builds a toolchain and an image, and audits",
                 "[.full]") {
  unpack_portable("aarch64");
  write_spec("machine",
             "rootfs: {arch: arm64, configure: false, dependencies: false, " + debian("bullseye", "11") +
                 ",\n  packages: [busybox-static, libc6, libgcc-s1, linux-image-5.10.0-32-arm64], exclude: "
                 "[lib/modules, usr/share]}");
  write_spec("tools", "extends: rhel7/aarch64\nbuilder: aarch64");
  write_spec("system",
             "builder: aarch64\nimage: {}\nrootfs: {packages: [hello], " + bookworm_repository + "}");
  // A sandbox cannot start from the initramfs, so init switches to a tmpfs first.
  write("root/init", R"(#!/bin/busybox sh
    /bin/busybox --install -s /bin; mkdir /new; mount -t tmpfs -o size=90% none /new
    cp -a /bin /lib /new; mv /work /new; exec switch_root /new /bin/sh -e /work/script)");
  write("root/work/script",
        R"(mkdir /dev /proc /tmp; mount -t devtmpfs none /dev; mount -t proc none /proc; cd /work
    export PATH=/work/portable/bin:/bin HOME=/work TERM=dumb
    rootsmith build system.yaml --vendor inputs; rootsmith run system.yaml -- hello -g 'RESULT image'
    rootsmith build tools.yaml --only toolchain --vendor inputs; rootsmith install tools.yaml tools --locked
    tools/bin/aarch64-unknown-linux-gnu-g++ hello.cc; ./a.out
    rootsmith audit --system rhel7 a.out; echo RESULT audited)");
  write("root/work/hello.cc", "#include <iostream>\nint main() { std::cout << \"RESULT compiled\\n\"; }");
  const auto log =
      sh(R"x(rootsmith build machine.yaml --only rootfs >&2; tar xf out/machine-rootfs.tar.zst -C root
    for spec in tools system; do rootsmith lock $spec.yaml >&2; done
    rootsmith vendor tools.yaml system.yaml root/work/inputs >&2
    mv root/boot/vmlinuz* kernel; mv portable {tools,system}.* root/work; chmod +x root/init
    (cd root; find . | cpio --quiet -o -H newc -R 0:0) >initrd
    timeout 3600 qemu-system-aarch64 -M virt -cpu cortex-a53 -smp 2 -m 10G -nographic -no-reboot -nic none -kernel kernel \
      -initrd initrd -append 'console=ttyAMA0 quiet panic=-1' </dev/null | tee log)x");
  INFO(log);
  CHECK(sh("tr -d '\\r' <log | grep -a ^RESULT") == "RESULT image\nRESULT compiled\nRESULT audited\n");
  proves("portable for aarch64", "Linux 5.10 under QEMU");
}

TEST_CASE_METHOD(Installing, "a clone installs, and it and its .deb build the quickstart's toolchain",
                 "[.full]") {
  sh("URL=" + shell_quote("file://" ROOTSMITH_SOURCE_DIR) + " HOME=$PWD; {\n" +
     block_of("installing.md", "## From source") + "} >&2");
  // Only the README's first command is run, because the second one runs these tests.
  const auto commands = split(block_of("../README.md", "## Build and test"), '\n');
  REQUIRE(commands.size() == 2);
  CHECK_THAT(read_file(ROOTSMITH_SOURCE_DIR "/.ci/run"), Catch::Contains(split(commands[1], ' ')[0] + "\n"));
  CHECK_THAT(sh("unset ROOTSMITH_DATA; cd rootsmith; " + commands[0]),
             Catch::EndsWith("Hello from aarch64, glibc 2.17\n"));

  const auto needs = sh(
      "mv rootsmith/build/*.deb it.deb; rm -rf rootsmith; dpkg-deb -f it.deb Depends | sed 's/ ([^)]*)//g'");
  write_spec("it", "rootfs:\n  " + bookworm_repository + "\n  packages: [" + std::string(trim(needs)) + R"(]
  files: [{path: tmp/it.deb, from: it.deb}]
  commands: [dpkg -i /tmp/it.deb])");
  sh(R"(rootsmith build it.yaml --only rootfs; mkdir system; tar xf out/it-rootfs.tar.zst -C system
    rootsmith vendor centos7-aarch64-prebuilt inputs)");
  const std::string build = "rootsmith build centos7-aarch64-prebuilt --only toolchain --vendor inputs -o ";
  sh(build + "here; env -u ROOTSMITH_DATA -u ROOTSMITH_CACHE XDG_CACHE_HOME=$PWD/empty .local/bin/" + build +
     "clone");
  in_root("system", build + "deb");
  CHECK(sh("for form in here clone deb; do sha256sum <$form/centos7*.tar.zst; done | uniq | wc -l") == "1\n");
  proves("source", "Debian 12");
  proves(".deb", "Debian 12");
}

TEST_CASE_METHOD(Installing, "the source builds on newer Debians", "[.full]") {
  const std::string suite = GENERATE("trixie", "forky");
  const auto packages =
      sh("\"$1\"/scripts/install-dependencies --list build | paste -sd,", {ROOTSMITH_SOURCE_DIR});
  write_spec("it", "rootfs: {" + debian(suite, "13") + ", packages: [" + std::string(trim(packages)) +
                       "]}\nimage: {}");
  CHECK_THAT(
      sh(R"x(cp -r "$1"/{CMakeLists.txt,cmake,src} .; cp -r "$1"/{specs,images,recipes,targets,patches} .
    rootsmith run it.yaml -- sh -ec 'cmake -B b -G Ninja -DCMAKE_UNITY_BUILD=ON -DROOTSMITH_TESTS=OFF \
      -DROOTSMITH_WERROR=ON -DCMAKE_BUILD_TYPE=None; ninja -C b -j 2 -k 0; b/bin/rootsmith check centos7-aarch64' 2>&1)x",
         {ROOTSMITH_SOURCE_DIR}),
      Catch::EndsWith("centos7-aarch64: ok\n"));
  proves("source", suite == "trixie" ? "Debian 13" : "Debian testing");
}

}  // namespace
}  // namespace rootsmith::test
