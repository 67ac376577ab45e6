#include <catch2/catch.hpp>

#include "registries.hpp"
#include "workspace.hpp"

namespace rootsmith::test {
namespace {

TEST_CASE("audit exits with 0, 1 or 2, and prints text or JSON") {
  const TempDir folder;
  shell("echo 'int main(int n, char** v) { return __builtin_popcount(n); }' | gcc -O2 -mpopcnt -xc - -o app",
        folder.path());
  const auto audit = [&](Strings options) {
    options.insert(options.begin(), "audit");
    options.emplace_back("app");
    return rootsmith(options, folder.path());
  };
  const auto failed = audit({"--target", "x86_64", "--glibc", "2.17"});
  CHECK(failed.status == 1);
  CHECK_THAT(failed.out, Catch::Contains("__libc_start_main") && Catch::Contains(" in main at "));
  CHECK(audit({"--target", "x86_64", "--cpu", "x86-64-v2", "--glibc", "2.36"}).status == 0);

  const auto report = Json::parse(audit({"--json", "--target", "x86_64", "--allow-function", "main"}).out);
  CHECK(report["version"] == 1);
  CHECK(report["passed"] == true);
  CHECK(report["files"][0]["libraries"] == Strings{"libc.so.6"});
  CHECK(report["files"][0]["notes"][0]["causes"][0]["instruction"] == "popcnt");

  CHECK_THAT(audit({}).out, Catch::Contains("from amazonlinux2023"));
  CHECK(audit({"--system", "rhel9, rhel10"}).status == 0);
  CHECK(audit({"--system", "rhel9", "--system", "debian12"}).status == 1);
  CHECK(audit({"--system", "rhel"}).status == 2);
  const auto unprotected = audit({"--hardening"});
  CHECK(unprotected.status == 1);
  CHECK_THAT(unprotected.out,
             Catch::Contains("Link it with -Wl,-z,now.") && Catch::Contains("from amazonlinux2023"));
  CHECK(audit({"--target", "x86_64", "--spec", "centos7-x86_64"}).status == 2);
  CHECK(audit({"--target", "x86_64", "--cpu", "pentium"}).status == 2);
}

TEST_CASE("audit --spec judges by CentOS 7's real libraries") {
  const TempDir folder;
  shell(R"(echo 'void malloc(void), invented(void); void f(void) { malloc(); NEW; }' >a.c
    echo 'void malloc(void) {} void invented(void) {}' >c.c; echo 'GLIBC_2.17 {*;};' >map
    compile() { clang --target=aarch64-linux-gnu -fno-builtin -fPIC -c "$@"; }
    link() { aarch64-linux-gnu-ld -shared "$@"; }
    compile c.c; link -soname libc.so.6 --version-script map c.o -o c.so
    compile -DNEW= a.c; link a.o c.so -o good.so; link -z max-page-size=4096 a.o c.so -o pages.so
    compile '-DNEW=invented()' a.c; link a.o c.so -o symbol.so)",
        folder.path());
  const auto result = rootsmith({"audit", "--cache", shared_store(), "--json", "--spec", "centos7-aarch64",
                                 "good.so", "pages.so", "symbol.so"},
                                folder.path());
  INFO(result.err);
  REQUIRE(result.status == 1);
  const auto files = Json::parse(result.out)["files"];
  CHECK(files[0]["findings"].empty());
  CHECK(files[1]["findings"][0]["rule"] == "page-size");
  CHECK(files[2]["findings"][0]["subject"] == "invented@GLIBC_2.17");
}

TEST_CASE_METHOD(Workspace, "audit --spec knows the libgcc_s that the sysroot leaves out") {
  sh("echo '__int128 f(__int128 a, __int128 b, __int128* r) { *r = a % b; return a / b; }' |"
     "gcc -xc - -O2 -shared -fPIC -nostdlib -lgcc_s -o a.so");
  const auto result = call({"audit", "--spec", "centos7-x86_64", "a.so"});
  CHECK(result.status == 1);
  CHECK_THAT(result.out, Catch::Contains("GCC_7.0.0") && Catch::Contains("__divmodti4"));
}

TEST_CASE_METHOD(Workspace, "a folder that cannot be read is named, and the rest is audited") {
  // In a new user namespace, even root is denied access like any other user.
  CHECK(sh(R"(mkdir -p dist/{closed,open}; cp /bin/true dist/open; chmod 0 dist/closed
    { unshare --user rootsmith audit --json --target x86_64 dist || echo $? >status; } |
      jq -r '.files[] | .path + " " + .kind + " " + (.findings[0].message // "")'; cat status)") ==
        "dist/closed unreadable Permission denied\ndist/open/true program \n1\n");
}

struct Release : Workspace {
  // The library has an instruction that the target lacks, in a function that the program links.
  void write_release(const std::string& library, const std::string& command,
                     const std::string& keys = "") const {
    write("fast/fast.c", "int fast(int* to) { return __atomic_fetch_add(to, 1, __ATOMIC_SEQ_CST); }");
    write("src/a.c", "int fast(int*); int main(int n, char** v) { return fast(&n); }");
    const auto digest =
        sh("tar cf fast.tar --mtime @0 --owner 0 --group 0 fast; sha256sum fast.tar").substr(0, 64);
    write_spec("it",
               "extends: centos7-aarch64-prebuilt\nlibraries:\n- {name: fast, build: script, source: {url: "
               "'file://" +
                   (folder / "fast.tar").string() + "', sha256: " + digest + "},\n  " + library +
                   "}\nrelease: {source: src, collect: [bin], command: 'mkdir bin; " + command + "'" + keys +
                   "}");
  }

  Completed build() const { return call({"build", "it.yaml", "--only", "release"}); }
  int audit_output() const { return call({"audit", "--spec", "it.yaml", "out/it-release.tar.zst"}).status; }
};

TEST_CASE_METHOD(Release, "a release is judged without the libraries that only its build had") {
  const auto* library =
      "script: '$CC -shared fast.c -o libfast.so; install -Dt $DESTDIR/usr/$LIBDIR libfast.so'";
  write_release(library, "$CC a.c -lfast -o bin/app");
  const auto failed = build();
  CHECK(failed.status == 1);
  CHECK_THAT(failed.err, Catch::Contains("needs libfast.so, which is neither on the target nor shipped"));

  const std::string shipping = "$CC a.c -lfast -o bin/app; cp $($CC -print-file-name=libfast.so) bin";
  write_release(library, shipping);
  CHECK_THAT(build().err, Catch::Contains("no run path leads to bin/libfast.so"));
  write_release(library, shipping, ", library_path: [bin]");
  CHECK(build().status == 0);
  CHECK(audit_output() == 0);
}

TEST_CASE_METHOD(Release,
                 "a library's allowance covers its code in a stripped release, and nothing else there") {
  const auto* library =
      "allow_files: [libfast.a], script: '$CC -march=armv8.1-a -c fast.c; $AR rc libfast.a fast.o;"
      " install -Dt $DESTDIR/usr/$LIBDIR libfast.a'";
  write_release(library, "$CC a.c -lfast -o app; $STRIP app -o bin/app");
  CHECK(build().status == 0);
  CHECK(sh("tar tf out/it-release.tar.zst | grep app") == "it/bin/app\n");

  const std::string more =
      "echo \"void own(int* n) { __sync_fetch_and_or(n, 1); }\" >b.c; $CC -march=armv8.1-a -rdynamic a.c b.c "
      "-lfast -o app; $STRIP app -o bin/app";
  write_release(library, more);
  CHECK_THAT(build().err, Catch::Contains(" in own at ") && !Catch::Contains(" in fast at "));
  write_release(library, more, ", allow_files: [bin/app]");
  CHECK(build().status == 0);
  CHECK(audit_output() == 0);
}

TEST_CASE_METHOD(Workspace, "an image is judged against its own libraries, and can stand for a system") {
  const auto rootfs =
      "rootfs:\n  " + bookworm_repository + "\n  configure: false\n  dependencies: false\n  packages: ";
  write_spec("whole", rootfs + "[libc6, zlib1g, libbz2-1.0, bzip2]");
  write_spec("broken", rootfs + "[libc6, bzip2]");
  must({"build", "whole.yaml", "broken.yaml", "--only", "image"});
  const DockerRegistry registry;
  sh(R"(for to in oci:layout docker-archive:saved.tar docker://$1/broken; do
    skopeo copy -q --dest-tls-verify=false oci-archive:out/broken-image.tar $to; done)",
     {registry.host()});
  CHECK_THAT(must({"audit", "out/whole-image.tar"}).out,
             Catch::Contains("files passed for their own system"));
  for (const auto& image : Strings{"out/broken-image.tar", "layout", "saved.tar", registry.url("broken")}) {
    const auto result = call({"audit", image});
    CHECK(result.status == 1);
    CHECK_THAT(result.out, Catch::Contains(image + ":bin/bzip2") && Catch::Contains("needs libbz2.so.1.0"));
  }
  sh("echo 'int main() {}' | gcc -xc - -Wl,--no-as-needed -lz -o app; rootsmith audit --describe "
     "out/whole-image.tar >ours.yaml");
  CHECK_THAT(read_file(folder / "ours.yaml"),
             Catch::Contains("glibc: 2.36\n") && Catch::Contains("libz.so.1: [ZLIB_1.2.12]"));
  for (const auto* system : {"out/whole-image.tar", "ours.yaml"}) must({"audit", "--system", system, "app"});
  CHECK(call({"audit", "--system", "out/broken-image.tar", "app"}).status == 1);
}

TEST_CASE_METHOD(Workspace,
                 "libraries that keep the CPU's features pass, until an instruction is planted in them",
                 "[.full]") {
  const auto [architecture, instruction] =
      GENERATE(table<std::string, std::string>({{"amd64", R"(\xc5\xfd\xfe\xc0\xc3)"},
                                                {"arm64", R"(\x00\x48\x28\x4e)"},
                                                {"armhf", R"(\x90\xfb\xf0\xf0\x70\x47)"},
                                                {"s390x", R"(\xe7\x00\x00\x00\x00\x6d\x07\xfe)"}}));
  CAPTURE(architecture);
  write_spec("libraries",
             "rootfs:\n  " + bookworm_repository + "\n  arch: " + architecture +
                 "\n  configure: false\n  packages: [libgcrypt20, libgnutls30, libssl3, libzstd1]");
  sh("rootsmith build libraries.yaml --only rootfs; mkdir root; tar xf out/libraries-rootfs.tar.zst -C root");
  const auto failing = [&, &name = architecture] {
    return sh(R"({ rootsmith audit --json --target $1 --glibc 2.36 root || true; } |
      jq -r '.files[] | select(.findings != []) | .path' | sed 's|.*/||; s/\.so.*//' | sort | xargs)",
              {name});
  };
  CHECK(failing() == "\n");
  sh(R"(for function in gcry_md_open gnutls_init EVP_DigestInit_ex nettle_sha256_init ZSTD_compress; do
      for file in root/usr/lib/*/lib{gcrypt,gnutls,crypto,nettle,zstd}.so.*; do
        address=$(readelf -W --dyn-syms $file | awk -v name=$function@@ '$7 != "UND" && index($8 "@@", name) == 1 { print $2 }')
        [[ -L $file || -z $address ]] || printf "$1" | dd of=$file bs=1 seek=$((0x$address & ~1)) conv=notrunc status=none
      done
    done)",
     {instruction});
  CHECK_THAT(failing(), Catch::Contains("libzstd"));
  // A library that exports variants of a function leaves the CPU check to its callers. There the function may
  // be unproven rather than failed, hence --strict.
  CHECK(sh(R"({ rootsmith audit --strict --json --target $1 --glibc 2.36 root || true; } |
      jq -r '.files[].findings[].causes[].function' | grep -xE "$2" | sort -u | wc -l)",
           {architecture, "gcry_md_open|gnutls_init|EVP_DigestInit_ex|nettle_sha256_init|ZSTD_compress"}) ==
        "5\n");
}

}  // namespace
}  // namespace rootsmith::test
