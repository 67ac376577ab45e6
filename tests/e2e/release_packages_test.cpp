#include <catch2/catch.hpp>

#include "workspace.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

struct Releasing : Workspace {
  void write_release(const std::string& script, const std::string& keys, const std::string& more = "") const {
    write("app/LICENSE", "Do as you like.");
    write("app/main.c", "#include <stdio.h>\nint main(void) { puts(\"hello\"); }");
    write("app/build.sh", "mkdir -p dist/bin\n" + script);
    write_spec("app", "extends: rhel7/x86_64\n" + more +
                          "\nrelease: {source: app, command: sh -e build.sh, root: dist, " + keys + "}");
  }

  const Strings build{"build", "app.yaml", "--only", "release"};
  const std::string own_library = R"(libraries:
  - {name: own, source: {folder: app}, build: script,
     script: 'mkdir -p $DESTDIR/usr/$LIBDIR; echo "int own;" | $CC -xc -shared -fPIC - -Wl,-soname,libown.so -o $DESTDIR/usr/$LIBDIR/libown.so'})";
};

TEST_CASE_METHOD(
    Releasing,
    "finishing keeps modes, empty folders, links and run paths, and each copy finds its debug data") {
  write_release(
      R"($CC -g main.c -Wl,--no-as-needed -lown -Wl,--disable-new-dtags,-rpath,/usr/lib64/acme:/workspace/lib -o dist/bin/app
    chmod 1750 dist/bin/app; mkdir -m 700 dist/spool; mkdir dist/libexec; ln dist/bin/app dist/libexec/same; ln -s $PWD/dist/bin/app dist/bin/link
    mktemp -p /var/tmp)",
      "bundle: true, split_debug: true, test: 'bin/link; libexec/same'", own_library);
  must(build);
  CHECK(
      sh(R"sh(tar tvf out/app-release.tar.zst | awk '/bin\/.|spool|same/ { print $1, $6 }'
    tar xf out/app-release.tar.zst; tar xf out/app-release-debug.tar.zst
    readelf -d app/bin/app | grep -o '(R.*PATH).*' | tr -s ' '; ls app/*/*.debug)sh") ==
      "-rwxr-x--T app/bin/app\nlrwxrwxrwx app/bin/link\n-rwxr-x--T app/libexec/same\ndrwx------ app/spool/\n"
      "(RPATH) Library rpath: "
      "[/usr/lib64/acme:$ORIGIN/../lib]\napp/bin/app.debug\napp/lib/libown.so.debug\napp/libexec/"
      "same.debug\n");
}

TEST_CASE_METHOD(Releasing, "a program with appended data is refused if it would have to change") {
  write_release("$CC main.c -o dist/bin/app; echo payload >>dist/bin/app", "split_debug: true");
  CHECK_THAT(call(build).err, Contains("bin/app has 8 B of data after its ELF image"));
  write_release("$CC -s main.c -o dist/bin/app; echo payload >>dist/bin/app",
                "split_debug: true, bundle: true");
  must(build);
  CHECK(sh("tar xOf out/app-release.tar.zst app/bin/app | tail -c 8") == "payload\n");
}

TEST_CASE_METHOD(Releasing, "a release is tested where it has only what it ships") {
  write("app/opens.c", "#include <dlfcn.h>\nint main(void) { return !dlopen(\"libown.so\", RTLD_NOW); }");
  write_release("$CC opens.c -ldl -o dist/bin/app; dist/bin/app", "test: bin/app", own_library);
  CHECK_THAT(call(build).err, Contains("release test: failed"));

  const std::string unbound =
      "echo 'void gone(void); void f(void) { gone(); }' | $CC -xc -shared -fPIC - -o dist/bin/libf.so.1";
  write_release(unbound, "bundle: false");
  must(build);
  write_release(unbound + " -Wl,-soname,libf.so.1", "bundle: false");
  CHECK_THAT(call(build).err, Contains("gone"));
}

TEST_CASE_METHOD(Releasing, "a release that fails the audit says what to change") {
  write_release("$CC main.c -Wl,--no-as-needed -lown -o dist/bin/app", "bundle: false", own_library);
  CHECK_THAT(call(build).err, Contains("Set release.bundle") && !Contains("allow_functions"));
}

TEST_CASE_METHOD(Releasing, "dpkg and rpm install, verify, upgrade and remove the packages") {
  const std::string script =
      R"($CC -g main.c -Wl,--no-as-needed -lown -o dist/bin/app; mkdir -p dist/etc dist/share/man/man1 dist/var/lib/app
    echo "$ROOTSMITH_VERSION" | tee dist/etc/app.conf dist/share/man/man1/app.1 dist/README 'dist/share/100% [odd] name'; chmod 600 dist/etc/app.conf)";
  write_release(
      script, "packages: [deb, rpm, zip], bundle: true, split_debug: true, summary: 100% of it, licence: MIT",
      own_library);
  must({"build", "app.yaml", "--only", "release", "--release-version", "1.0-rc1", "-o", "old"});
  must({"build", "app.yaml", "--only", "release", "--release-version", "1.0"});
  CHECK(sh("dpkg-deb -f out/app_*.deb Depends; rpm -qpR out/app-1*.rpm | grep -v rpmlib | head -n 2; unzip "
           "-Z out/*release.zip '*.conf' | cut -c-10") ==
        "libc6 (>= 2.2.5)\nlibc.so.6()(64bit)\nlibc.so.6(GLIBC_2.2.5)(64bit)\n-rw-------\n");
  must({"audit", "--system", "rhel7", "out"});
  write("journey", R"sh(set -eu; PATH+=:/usr/sbin:/sbin
    mkdir -p deb/var/lib/dpkg rpm
    deb() { dpkg --root="$PWD/deb" --log=/dev/null --force-depends --force-confold "$@" >&2; }
    rpm() { command rpm --root="$PWD/rpm" --nodeps "$@" >&2; }
    deb -i old/app_*.deb; rpm -i old/app-1*.rpm; deb -V; rpm -V app
    echo mine | tee {deb,rpm}/etc/app.conf >&2
    deb -i out/*.deb; rpm -U out/*.rpm
    for root in deb rpm; do
      $root/usr/bin/app; cat $root/etc/app.conf $root/usr/share/{doc/app/README,100*}
      (cd $root; ls -d usr/lib/app/* usr/share/man/*/* var/lib/app; find usr -name LICENSE | sort; find usr/lib/debug -type f | wc -l)
    done
    deb -P app app-dbgsym; rpm -e app app-debuginfo; find {deb,rpm}/usr -type f ! -path '*/rpm/*' 2>/dev/null || true)sh");
  const std::string both =
      "hello\nmine\n1.0\n1.0\nusr/lib/app/libown.so\nusr/share/man/man1/app.1.gz\nvar/lib/app\n";
  CHECK(sh("unshare -r bash journey") ==
        both + "usr/share/doc/app/licences/LICENSE\nusr/share/doc/app/licences/own/LICENSE\n2\n" + both +
            "usr/share/licenses/app/LICENSE\nusr/share/licenses/app/own/LICENSE\n2\n");
  CHECK_THAT(must({"reproduce", "out/app.manifest.json", "--only", "release"}).out,
             Contains("identical  app_1.0-1_amd64.deb") && Contains("identical  app-1.0-1.x86_64.rpm") &&
                 !Contains("cached"));
}

TEST_CASE_METHOD(Releasing,
                 "a release with a layout of its own is installed whole, and artifacts stay as they are") {
  write_release(
      "rmdir dist/bin; $CC main.c -o dist/app; echo a >dist/data; mkdir made; echo 1 >made/a.txt; echo 2 "
      ">made/b.txt",
      "packages: [deb], version: 2, artifacts: ['made/*']");
  must(build);
  CHECK(sh("dpkg-deb -x out/app_2-1_amd64.deb root; readlink root/usr/bin/app; cat root/usr/lib/app/data "
           "out/[ab].txt") == "../lib/app/app\na\n1\n2\n");
  CHECK_THAT(must({"reproduce", "out/app.manifest.json", "--only", "release"}).out,
             Contains("identical  b.txt"));
}

TEST_CASE_METHOD(Releasing,
                 "a package owns no folder of the system's, and knows its scripts and its configuration") {
  write_release(
      R"(mkdir -p dist/usr/bin dist/lib/systemd/system dist/var/lib/app; touch dist/README dist/lib/systemd/system/a.service
    echo '#!/usr/bin/env -S python3 -u' >dist/usr/bin/app; chmod +x dist/usr/bin/app)",
      "packages: [deb, rpm], version: 1.0-p1");
  must(build);
  CHECK(
      sh("rpm -qpl out/*.rpm | xargs; rpm -qpR out/*.rpm | grep ^/; dpkg-deb -f out/*.deb Version Depends") ==
      "/lib/systemd/system/a.service /usr/bin/app /usr/share/doc/app /usr/share/doc/app/README "
      "/usr/share/licenses/app "
      "/usr/share/licenses/app/LICENSE /var/lib/app\n/usr/bin/python3\nVersion: 1.0+p1-1\nDepends: "
      "python3\n");
  write_release("mkdir dist/etc dist/other; touch dist/etc/a.conf", "packages: [rpm], version: 2rc1");
  must(build);
  CHECK(sh("rpm -qpc out/app-2~rc1-1.x86_64.rpm") == "/usr/lib/app/etc/a.conf\n");
}

TEST_CASE_METHOD(Workspace, "init releases the project that is there, and adds no other file") {
  const auto [file, text] = GENERATE(table<std::string, std::string>(
      {{"meson.build", "project('app', 'c')\nexecutable('app', 'app.c', install: true)"},
       {"configure.ac",
        "AC_INIT([app], "
        "[1])\nAM_INIT_AUTOMAKE([foreign])\nAC_PROG_CC\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n"},
       {"Makefile", "app:\ninstall: app\n\tinstall -D app $(DESTDIR)$(PREFIX)/bin/app"}}));
  write(file, text);
  write("Makefile.am", "bin_PROGRAMS = app\n");
  write("app.c", "int main(void) { return 0; }");
  must({"init", "app", "--release", "--target", "rhel7/x86_64,rhel7/aarch64"});
  CHECK(sh("ls | wc -l") == "4\n");
  must({"build", "app.yaml:rhel7/aarch64", "--only", "release"});
  CHECK(sh("tar tf out/app-rhel7-aarch64-release.tar.zst | grep bin/app") ==
        "app-rhel7-aarch64/usr/bin/app\n");
}

TEST_CASE_METHOD(Workspace, "fifteen lines take jq from its tag to tested packages", "[.full]") {
  sh(R"("$ROOTSMITH_DATA/tests/e2e/jq-repository" jq)");
  const auto spec = read_file(ROOTSMITH_SOURCE_DIR "/tests/e2e/jq.yaml");
  CHECK(std::ranges::count(spec, '\n') <= 15);
  write("jq/jq.yaml", spec);
  sh(R"(cd jq; rootsmith build jq.yaml --only release
    rootsmith audit --system rhel7 out/jq-rhel7-aarch64-1.7.1-1.aarch64.rpm
    rootsmith reproduce out/jq-rhel7-x86_64.manifest.json --only release)");
  CHECK(sh("cd jq/out; ls *.deb *.rpm *release*.tar.zst | wc -l; dpkg-deb -x jq-rhel7-x86_64_*.deb "
           "../../root; ../../root/usr/bin/jq --version") == "18\njq-1.7.1\n");
  // Two errors are expected: only the user has a key to sign with, and split debug files have no dynamic
  // section.
  const auto reports =
      sh("cd jq/out; { lintian --fail-on none *.deb && rpmlint *.rpm; } 2>&1 | tee ../../reports || true");
  CHECK_THAT(reports, Catch::Contains("6 packages and 0 specfiles checked"));
  CHECK(sh("grep -E '(^| )E: ' reports | grep -v -e no-signature -e 'debuginfo.*without-dependency' || true")
            .empty());
}

}  // namespace
}  // namespace rootsmith::test
