#include <catch2/catch.hpp>

#include "workspace.hpp"

namespace rootsmith::test {
namespace {

// This prints the packages that the SBOM says the release CONTAINS, except for the compiler's.
constexpr auto libraries_in_sbom =
    R"sh(jq -r '[.relationships[] | select(.spdxElementId == "SPDXRef-output-release" and
  .relationshipType == "CONTAINS").relatedSpdxElement] as $held | .packages[] | select(.SPDXID | IN($held[])) |
  "\(.name) \(.versionInfo) \(.licenseDeclared) \(.externalRefs[1].referenceLocator)"' out/*.spdx.json)sh";

TEST_CASE_METHOD(Workspace, "a release bundles what its systems lack, and has its licences and debug data") {
  write("own lib/LICENSE", "Do as you like.");
  write("own lib/own.c", "#include <zlib.h>\nconst char* own(void) { return zlibVersion(); }");
  write("app/app.c", "#include <stdio.h>\nconst char* own(void); int main(void) { puts(own()); }");
  write_spec("it", R"(extends: centos7-aarch64-prebuilt
target: {systems: [rhel7, debian11]}
libraries:
  - {name: own, version: 2.0, licence: MIT, needs: [zlib], source: {folder: own lib}, build: script,
     script: 'mkdir -p $DESTDIR/usr/$LIBDIR; $CC -shared -fPIC own.c -lz -o $DESTDIR/usr/$LIBDIR/libown.so'}
release:
  source: app
  command: mkdir -p 'my dist/bin'; $CC -g app.c -lown -Wl,-rpath,/workspace -o 'my dist/bin/app'
  collect: [my dist]
  version: 1.10
  compression: gzip
  bundle: true
  split_debug: true)");
  must({"build", "it.yaml", "--only", "release"});
  CHECK(with_toolchain(*this, shipped_toolchain("centos7-aarch64-prebuilt"), R"sh(
    tar xzf out/it-1.10-release.tar.gz; find it-1.10 -type f | sort; cd 'it-1.10/my dist'
    $T-run bin/app; $T-readelf -dS bin/app | grep -oE '\[.ORIGIN.*|\.debug_info|\.symtab|\.gnu_debuglink'
    tar xzf ../../out/it-1.10-release-debug.tar.gz -C ../..
    $T-addr2line -se bin/app $($T-nm bin/app.debug | awk '$3 == "main" { print $1 }'))sh") ==
        "it-1.10/licences/own/LICENSE\nit-1.10/licences/zlib/LICENSE\nit-1.10/my dist/bin/app\n"
        "it-1.10/my dist/lib/libown.so\n1.3.1\n.gnu_debuglink\n[$ORIGIN/../lib]\napp.c:2\n");
  CHECK_THAT(sh(libraries_in_sbom), Catch::Contains(" Zlib cpe:2.3:a:zlib:zlib:1.3.1:") &&
                                        Catch::Contains("own 2.0 MIT") &&
                                        !Catch::Contains("libstdcxx-devel") && !Catch::Contains("binutils"));
  fs::remove_all(folder / "own lib");
  CHECK_THAT(must({"reproduce", "out/it.manifest.json", "--only", "release"}).out,
             Catch::Contains("identical"));
}

TEST_CASE_METHOD(Workspace, "the catalogue is hardened, and a shared library keeps its copy to itself",
                 "[.full]") {
  const std::string target = GENERATE("aarch64-linux-gnu.2.17", "armv7-linux-gnueabihf.2.13");
  write_spec("it", "extends: " + target + "\nlibraries: [zlib]");
  write("plugin.c", "#include <zlib.h>\nconst char* used(void) { return zlibVersion(); }");
  must({"install", "it.yaml", "tools"});
  CHECK(with_toolchain(*this, folder / "tools", R"sh(
    $NM -u "$(find "$TOP" -name libz.a)" | grep -o __stack_chk_fail | uniq
    exports() { $CC -shared -fPIC plugin.c "$@" -o plugin.so; $NM -D plugin.so | grep -c zlibVersion || true; }
    exports -lz; exports -l:libz.a; exports -lz -fuse-ld=lld
    exports -Wl,--whole-archive -l:libz.a -Wl,--no-whole-archive)sh") == "__stack_chk_fail\n0\n0\n0\n1\n");
}

TEST_CASE_METHOD(Workspace, "OpenSSL trusts the bundle of each family of systems", "[.full]") {
  write_spec("it", "extends: x86_64-linux-gnu.2.17\nlibraries: [openssl]");
  write("trusts.c", R"(#include <openssl/pem.h>
    int main(void) {
      X509_STORE* store = X509_STORE_new();
      X509_STORE_CTX* check = X509_STORE_CTX_new();
      X509_STORE_set_default_paths(store);
      X509_STORE_CTX_init(check, store, PEM_read_X509(stdin, 0, 0, 0), 0);
      puts(X509_verify_cert(check) == 1 ? "trusted" : "refused");
    })");
  must({"install", "it.yaml", "tools"});
  CHECK(with_toolchain(*this, folder / "tools", R"sh(
    unset SSL_CERT_FILE SSL_CERT_DIR
    $CC trusts.c -lcrypto -o trusts
    openssl req -x509 -newkey ed25519 -nodes -keyout ca.key -subj /CN=example -out ca.pem 2>/dev/null
    cp -a "$TOP/$T/sysroot" root; chmod -R u+w root
    for file in pki/tls/cert.pem ssl/certs/ca-certificates.crt elsewhere.pem; do
      rm -rf root/etc/{pki,ssl}; install -D ca.pem root/etc/$file
      ROOTSMITH_RUN_ROOT=$PWD/root $T-run ./trusts <ca.pem
    done)sh") == "trusted\ntrusted\nrefused\n");
}

TEST_CASE_METHOD(Workspace, "a library's source is pinned by the lock, or by a git commit") {
  write("one/said", "first");
  sh("tar cf one.tar one; cd one; git init -q; git add .; git -c user.name=a -c user.email=a@b commit -qm "
     "one");
  write("one/said", "second");
  const std::string copies = ", into: tarball, build: script, script: 'cp said $DESTDIR'}\n";
  write_spec("it", "extends: centos7-aarch64-prebuilt\nlibraries:\n- {name: packed, source: {url: 'file://" +
                       (folder / "one.tar").string() + "'}" + copies +
                       "- {name: kept, source: {folder: one, commit: HEAD}" + copies);
  const auto* said =
      "rootsmith build it.yaml --only library >&2; for it in packed kept; do tar xOf out/*-$it.tar.zst said; "
      "done";
  CHECK(sh(said) == "firstfirst");
  CHECK_THAT(read_file(folder / "it.lock"), Catch::Contains(sh("sha256sum one.tar").substr(0, 64)));
  CHECK(manifest("it")["spec"]["libraries"][1]["source"]["commit"] == trim(sh("git -C one rev-parse HEAD")));
  sh("tar cf one.tar one");
  CHECK(sh(said) == "firstfirst");
  must({"lock", "it.yaml", "--update", "library-packed"});
  // Locking has already downloaded the tarball, so the build must not fetch it again.
  sh("rm one.tar");
  CHECK(sh(said) == "secondfirst");
}

TEST_CASE_METHOD(Workspace, "a library of conda-forge's joins the sysroot, and is bundled", "[.full]") {
  write("app/app.c", "#include <lz4.h>\nint main(void) { return LZ4_compressBound(1) < 1; }");
  write_spec("it", R"(extends: x86_64-linux-gnu.2.17
target: {cpu: x86-64-v2}
libraries: [{name: lz4, build: conda, packages: [lz4-c]}]
release: {source: app, command: $CC app.c $($PKG_CONFIG --libs liblz4) -o app, collect: [app], bundle: true})");
  CHECK_THAT(
      sh("rootsmith build it.yaml --only release >&2; tar xf out/it-release.tar.zst; it/app; ldd it/app"),
      Catch::Contains("/it/lib/liblz4.so.1"));
}

TEST_CASE_METHOD(Workspace, "every library of the catalogue passes its proof", "[.full]") {
  const std::string target =
      GENERATE("aarch64-linux-gnu.2.17", "armv7-linux-gnueabihf.2.13", "x86_64-linux-musl");
  const auto names = sh("rootsmith list --libraries --json | jq -c '[.libraries[].name]'");
  write_spec("all", "extends: " + target + "\nlibraries: " + names);
  must({"build", "all.yaml", "--only", "sysroot"});
  CHECK(sh(R"x(jq -c '[.graph.actions[].name | scan("proof of (.*)")[]] | sort' out/all.manifest.json)x") ==
        names);
  proves("the catalogue", target);
}

TEST_CASE_METHOD(Workspace, "the catalogue differs from Debian's builds only for listed reasons", "[.full]") {
  CHECK_THAT(sh(R"(ROOTSMITH=$(type -P rootsmith) "$ROOTSMITH_DATA/scripts/compare-libraries")"),
             Catch::Contains("\nzydis: "));
}

TEST_CASE_METHOD(Workspace, "the libraries pass their own tests", "[.full]") {
  const auto [target, choice] = GENERATE(table<std::string, std::string>(
      {{"x86_64-linux-gnu.2.17", R"(. != "ncurses")"},
       {"aarch64-linux-gnu.2.17", R"(IN("curl", "openssl", "sqlite", "zlib", "zstd"))"}}));
  const auto names =
      sh(R"(rootsmith list --libraries --json | jq -c "[.libraries[].name | select($1)]")", {choice});
  write_spec("all", "extends: " + target +
                        "\nlibraries: " + sh(R"(jq -c 'map({name: ., test: true})' <<<"$1")", {names}));
  must({"build", "all.yaml", "--only", "sysroot"});
  CHECK(sh(R"x(jq -c '[.graph.actions[].name | scan("tests of (.*)")[]] | sort' out/all.manifest.json)x") ==
        names);
}

TEST_CASE_METHOD(Workspace, "the catalogue has the same bytes when the clock shows another day", "[.full]") {
  const auto body = "extends: x86_64-linux-gnu.2.17\nlibraries: " +
                    sh("rootsmith list --libraries --json | jq -c '[.libraries[].name]'");
  write_spec("today", body);
  write_spec("later", body + "recipes: [" + sh("printf %s \"$ROOTSMITH_DATA\"") + "/tests/libraries/later]");
  must({"build", "today.yaml", "--only", "sysroot"});
  must({"build", "later.yaml", "--only", "sysroot"});
  CHECK(sh("sha256sum <out/today-sysroot.tar.zst") == sh("sha256sum <out/later-sysroot.tar.zst"));
  proves("built twice", "the catalogue");
}

TEST_CASE_METHOD(Workspace, "a released application speaks TLS and keeps a database", "[.full]") {
  const std::string machine = GENERATE("aarch64", "x86_64");
  sh(R"(cp -r "$ROOTSMITH_DATA/tests/e2e/visitor" acme; cd acme
    rootsmith init acme --target "rhel7/$1" --libraries openssl,sqlite,curl --release
    rootsmith build acme.yaml --only release; tar xf out/acme-release.tar.zst
    rootsmith audit --system rhel7,ubuntu20.04 acme
    rootsmith reproduce out/acme.manifest.json)",
     {machine});
  CHECK_THAT(sh(with_clients("syft=1.44") +
                "SYFT_CHECK_FOR_APP_UPDATE=false syft convert acme/out/acme.spdx.json -o json |"
                "jq -r '.artifacts[] | \"\\(.name) \\(.version) \\(.cpes[].cpe)\"'"),
             Catch::Matches("[^]*\nopenssl (3[.0-9]+)-[^ ]+ cpe:2.3:a:openssl:openssl:\\1:[^]*"));

  // Each family of systems has its certificates in a place of its own.
  CHECK(sh(R"sh(rootsmith install "rhel7/$1" bare >&2
    openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out ours -subj /CN=it -addext subjectAltName=IP:127.0.0.1 2>/dev/null
    openssl s_server -accept 127.0.0.1:0 -key key -cert ours -www >said & trap "kill $!" EXIT
    until grep -q ACCEPT said; do sleep 0.1; done
    mkdir -p none rhel/pki/tls debian/ssl/certs
    cp ours rhel/pki/tls/cert.pem; cp ours "debian/ssl/certs/$(openssl x509 -hash -noout -in ours).0"
    for system in none rhel debian; do
      cp -a /etc/alternatives $system
      env -i PATH="$PATH" bwrap --dev-bind / / --bind $system /etc bare/bin/*-run -- acme/acme/dist/bin/acme \
        "https://$(sed -n 's/ACCEPT //p' said)/" 2>/dev/null || echo refused
    done)sh",
           {machine}) == "refused\n200, visit 1\n200, visit 2\n");
}

}  // namespace
}  // namespace rootsmith::test
