#include <catch2/catch.hpp>

#include "workspace.hpp"

namespace rootsmith::test {
namespace {

struct WithHoldings : Workspace {
  WithHoldings() {
    write("app/z.c", "#include <zlib.h>\nint main(void) { return !zlibVersion(); }");
    write("app/bz.c", "#include <bzlib.h>\nint main(void) { return !BZ2_bzlibVersion(); }");
    write("app/plain.c", "int main(void) { return 0; }");
  }

  void release(const std::string& spec, const std::string& command, const std::string& more = "") const {
    write("app/build.sh", "mkdir dist\n" + command);
    write_spec("it", spec + "\nrelease: {source: app, command: sh -e build.sh, collect: [dist]" + more + "}");
    must({"build", "it.yaml", "--only", "release"});
    sh("rm -rf it; tar xf out/it-release.tar.zst");
  }

  std::string related(const std::string& filter) const {
    return sh("jq -r '[.relationships[] | " + filter +
              "] as $ids | .packages[] | select(.SPDXID | IN($ids[])).name' out/it.spdx.json | LC_ALL=C sort "
              "| xargs");
  }
  std::string contained() const {
    return related(
        R"(select(.spdxElementId == "SPDXRef-output-release" and .relationshipType == "CONTAINS").relatedSpdxElement)");
  }
  std::string at_hand() const {
    return related(
        R"(select(.relatedSpdxElement == "SPDXRef-output-release" and .relationshipType == "BUILD_DEPENDENCY_OF").spdxElementId)");
  }
  std::string licences() const { return sh("LC_ALL=C ls it/licences | xargs"); }
  // Returns the static libraries that contributed an object, according to the linker maps left in dist.
  std::string mapped() const {
    return sh(
        R"(grep -ohP 'lib[\w+.-]+(?=\.a\()' it/dist/*.map | grep -v _nonshared | LC_ALL=C sort -u | xargs)");
  }

  const std::string with_two = "extends: centos7-aarch64-prebuilt\nlibraries: [zlib, bzip2]";
};

TEST_CASE_METHOD(WithHoldings, "a release contains the archives that its linker's maps name, and no others") {
  write("app/words.cpp",
        "#include <iostream>\n#include <zlib.h>\nint main() { std::cout << zlibVersion(); }");
  release(with_two,
          "$CXX words.cpp -lz -lbz2 -s -Wl,-Map=dist/app.map -o dist/app; $CC bz.c -lbz2 -o only-a-test");
  CHECK(mapped() == "libgcc libstdc++ libz\n");
  CHECK(contained() == "libgcc-devel_linux-aarch64 libstdcxx-devel_linux-aarch64 zlib\n");
  CHECK(licences() == "libgcc libstdc++ zlib\n");
  CHECK_THAT(at_hand(), Catch::Contains("bzip2") && Catch::Contains("sysroot_linux-aarch64"));

  release(with_two, "$CC -static z.c -lz -Wl,-Map=dist/app.map -o dist/app");
  CHECK(mapped() == "libc libgcc libgcc_eh libz\n");
  CHECK(contained() == "libgcc-devel_linux-aarch64 sysroot_linux-aarch64 zlib\n");
  CHECK_THAT(sh("head -n 1 it/licences/sysroot_linux-aarch64/*"),
             Catch::Contains("GNU LESSER GENERAL PUBLIC"));
}

TEST_CASE_METHOD(WithHoldings, "a release contains what it bundles, and what that was linked with") {
  write("own/COPYING", "Do as you like.");
  write("own/own.c", "#include <zlib.h>\nconst char* own(void) { return zlibVersion(); }");
  write("app/app.c",
        "#include <expat.h>\nvoid own(void); volatile long long big = 1;\n"
        "int main(void) { own(); return !XML_ExpatVersion() / big; }");
  release(R"(extends: armv7-linux-gnueabihf.2.36
target: {systems: [debian12]}
sysroot: {packages+: [libexpat1-dev, libffi-dev]}
libraries:
  - bzip2
  - {name: own, needs: [bzip2, zlib], source: {folder: own}, build: script,
     script: 'mkdir -p $DESTDIR/usr/$LIBDIR; $CC -shared -fPIC own.c -lz -lbz2 -Wl,-Map=$DESTDIR/own.map -o $DESTDIR/usr/$LIBDIR/libown.so'})",
          "$CC app.c -lown -lexpat -Wl,-Map=dist/app.map -o dist/app; cp /opt/*/*/sysroot/own.map dist",
          ", bundle: true, split_debug: true");
  CHECK(mapped() == "libclang_rt.builtins libz\n");
  CHECK(sh("ls it/dist/lib | xargs") == "libexpat.so.1 libown.so\n");
  CHECK(contained() == "libexpat1 llvm-toolchain-19 own zlib\n");
  CHECK(licences() == "libclang_rt libexpat1 own zlib\n");
}

TEST_CASE_METHOD(WithHoldings, "a library is found however it gets into a release") {
  const std::string command = GENERATE(
      "$CC z.c -lz -lbz2 -flto -Wl,--build-id=none,--gc-sections -o app; $STRIP -R .comment app -o 'dist/my "
      "app'",
      "cp $($CC -print-file-name=libz.a) copy.a; $CC z.c copy.a -lbz2 -o dist/app",
      "$CC -r z.c -l:libz.a -nostdlib -o part.o; $CC part.o -o dist/app",
      "$CC z.c -lz -o app; tar czf inner.tgz app; tar cf dist/outer.tar inner.tgz; $CC bz.c -lbz2 -o other",
      "$CC z.c -lz -o app; gzip -c app >dist/app.gz", "cp $($CC -print-file-name=libz.a) dist");
  CAPTURE(command);
  release(with_two, command);
  CHECK_THAT(contained(),
             Catch::Contains("zlib") && !Catch::Contains("bzip2") && !Catch::Contains("sysroot"));
}

TEST_CASE_METHOD(WithHoldings, "code in headers counts if it was included") {
  write("app/options.cpp", "#include <CLI/Timer.hpp>\nint main() {}");
  const std::string spec = "extends: centos7-aarch64-prebuilt\nlibraries: [cli11]";
  release(spec, "$CXX -O2 -flto options.cpp -o app; $STRIP -R .comment app -o dist/app");
  CHECK_THAT(contained(), Catch::Contains("cli11"));
  release(spec, "$CXX options.cpp -o only-a-test; $CC plain.c -o dist/app");
  CHECK_THAT(contained(), !Catch::Contains("cli11"));
}

TEST_CASE_METHOD(WithHoldings, "a stripped program may hold the code that a library picks at run time",
                 "[.full]") {
  write("app/fast.c", R"(#include <sodium.h>
    #include <turbojpeg.h>
    int main(void) {
      unsigned char box[99] = {0};
      return sodium_init() + crypto_aead_aes256gcm_is_available() + !tjInitCompress() +
             crypto_aead_chacha20poly1305_ietf_encrypt(box, 0, box, 1, 0, 0, 0, box, box);
    })");
  release("extends: x86_64-linux-gnu.2.17\nlibraries: [libsodium, libjpeg-turbo]",
          "$CC fast.c -lsodium -lturbojpeg -s -o dist/one; $CC -O2 fast.c -lsodium -lturbojpeg -o dist/two; "
          "$STRIP dist/two");
  CHECK_THAT(contained(), Catch::Contains("libjpeg-turbo libsodium"));
}

TEST_CASE_METHOD(WithHoldings, "a program that no link explains may hold any library") {
  release(
      with_two,
      R"($CC plain.c -o app; $($CC -print-prog-name=objcopy) --rename-section .text=.packed app dist/app)");
  CHECK_THAT(contained(), Catch::Contains("zlib") && Catch::Contains("bzip2"));
}

TEST_CASE_METHOD(WithHoldings, "a static musl is contained with its fixes, and a shared one is not",
                 "[.full]") {
  release("extends: x86_64-linux-musl", "$CC plain.c -o dist/app");
  CHECK_THAT(contained(), !Catch::Contains("musl"));
  release("extends: x86_64-linux-musl", "$CC -static plain.c -o dist/app");
  CHECK_THAT(contained(), Catch::Contains("musl"));
  CHECK_THAT(licences(), Catch::Contains("musl"));
  CHECK_THAT(sh("jq -r '.statements[].vulnerability.name' out/it.vex.json"),
             Catch::Contains("CVE-2025-26519") && Catch::Contains("CVE-2026-6042") &&
                 Catch::Contains("CVE-2026-40200"));
}

TEST_CASE_METHOD(WithHoldings, "spdx-tools accepts the SBOM of each kind of release", "[.full]") {
  const std::string command =
      GENERATE("$CC z.c -lz -o dist/app", "$CC -static z.c -lz -o dist/app", "$CC bz.c -lbz2 -o dist/app");
  release("extends: centos7-aarch64-prebuilt\nlibraries: [zlib, {name: bzip2, shared: true}]", command,
          ", bundle: true");
  CHECK(sh(with_clients("python=3.12 spdx-tools") + "pyspdxtools -i out/it.spdx.json && echo valid") ==
        "valid\n");
  proves("SBOM readers", "spdx-tools");
}

}  // namespace
}  // namespace rootsmith::test
