#include "audit/named_systems.hpp"

namespace rootsmith::test {
namespace {

// Links for musl against a stand-in, as `musl FLAGS`.
constexpr auto musl_linker = R"sh(
  printf 'void %s(void) {}\n' puts renameat2 open64 fts_open |
    gcc -xc - -w -shared -nostdlib -Wl,-soname,libc.musl-x86_64.so.1 -o c.so
  musl() { gcc -w -nostdlib -fPIC -Wl,--no-as-needed,--dynamic-linker=/lib/ld-musl-x86_64.so.1 "$@" c.so; }
)sh";

// The program dist/bin/app needs dist/lib/private/libf.so.
struct ShippedLibrary : Workshop {
  ShippedLibrary() {
    run(R"(mkdir -p dist/{bin,lib/private}; echo 'void f(void) {}' | gcc -xc - -shared -o dist/lib/private/libf.so
      echo 'void f(void); int main() { f(); }' >app.c)");
  }
  void link(const std::string& flags) const {
    run("gcc app.c -Ldist/lib/private -lf -o dist/bin/app " + flags);
  }
};

TEST_CASE_METHOD(ShippedLibrary, "the run path that the audit advises leads to the library") {
  link("");
  const auto remedy = audit("dist", on_systems("debian12")).files.at(0).findings.at(0).remedy;
  const auto start = remedy.find("-Wl,");
  link(remedy.substr(start, remedy.find("'.") + 1 - start));
  run("dist/bin/app");
  CHECK(audit("dist", on_systems("debian12")).passed());
}

TEST_CASE_METHOD(ShippedLibrary, "a filter's library must be found, and an auxiliary one need not") {
  const std::string kind = GENERATE("filter", "auxiliary");
  run(R"(echo 'void f(void) {}' >f.c; gcc f.c -shared -o libreal.so
    gcc f.c -shared -Wl,--$1,libreal.so,-rpath,'$ORIGIN' -o dist/lib/private/libf.so)",
      {kind});
  link("-Wl,-rpath,'$ORIGIN/../lib/private'");
  const auto by_loader = [&] { return run("dist/bin/app && printf passed || printf failed"); };
  CHECK(by_loader() == (kind == "filter" ? "failed" : "passed"));
  CHECK(verdict(audit("dist", on_systems("debian12"))) == by_loader());
  run("mv libreal.so dist/lib/private");
  CHECK(by_loader() == "passed");
  CHECK(audit("dist", on_systems("debian12")).passed());
}

TEST_CASE_METHOD(Workshop, "musl loads nothing for a filter") {
  run(std::string(musl_linker) +
      "echo 'void f(void) {}' >f.c; musl -shared f.c -Wl,--filter,libreal.so -o f.so");
  CHECK(findings(audit("f.so", "x86_64-linux-musl")) == passes);
}

TEST_CASE_METHOD(Workshop, "a library in a glibc-hwcaps folder may use the instructions of that level") {
  write("f.c", "int f(long n) { return __builtin_clzl(n); }");
  const auto in_folder = [&](const std::string& name) {
    run("rm -rf lib; mkdir -p lib/$1; gcc -O2 -march=x86-64-v3 -mneeded -shared f.c -o lib/$1/libf.so",
        {name});
    return verdict(audit("lib", on_systems("debian12")));
  };
  CHECK(in_folder("glibc-hwcaps/x86-64-v3") == "passed");
  CHECK(in_folder("glibc-hwcaps/x86-64-v2") == "failed");
  CHECK(in_folder("other/x86-64-v3") == "failed");
}

TEST_CASE_METHOD(Workshop, "a program must run both with the copies in glibc-hwcaps and without") {
  write("f.c", "int f(long n) { return __builtin_popcountl(n); }");
  write("g.c", "int g(void) { return 0; }");
  write("app.c", "int f(long); int main() { return f(0); }");
  const auto [change, expected] = GENERATE(table<std::string, std::string>({
      {":", "passed"},
      {"rm lib/libf.so", "failed"},
      {"ln -sf glibc-hwcaps/x86-64-v2/libf.so lib", "failed"},
      {"gcc -shared g.c -o $new/libf.so", "failed"},
      {"gcc -shared g.c -o $new/libg.so; copy -L$new -lg -Wl,-rpath,'$ORIGIN/../..'", "passed"},
      {"gcc -shared g.c -o lib/libg.so; copy -Llib -lg -Wl,-rpath,'$ORIGIN'", "failed"},
  }));
  CAPTURE(change);
  run(R"(new=lib/glibc-hwcaps/x86-64-v2; mkdir -p $new; gcc -shared f.c -o lib/libf.so
    copy() { gcc -O2 -march=x86-64-v2 -shared f.c -Wl,--no-as-needed "$@" -o $new/libf.so; }
    copy; gcc app.c -Llib -lf -Wl,-rpath,'$ORIGIN' -o lib/app; )" +
      change);
  CHECK(run("lib/app && qemu-x86_64-static -cpu qemu64 lib/app && printf passed || printf failed") ==
        expected);
  CHECK(verdict(audit("lib", on_systems("debian12"))) == expected);
}

TEST_CASE_METHOD(ShippedLibrary, "no library of another machine or another libc is advised") {
  link("");
  const auto advice = [&] {
    return audit("dist", on_systems("debian12")).files.at(0).findings.at(0).message;
  };
  CHECK_THAT(advice(), Catch::Contains("no run path leads to"));
  run(std::string(musl_linker) + "echo 'void f(void) {}' >f.c; musl -shared f.c -o dist/lib/private/libf.so");
  CHECK_THAT(advice(), Catch::Contains("neither on debian12 nor shipped"));
  run(": | aarch64-linux-gnu-as -o arm.o; aarch64-linux-gnu-ld -shared arm.o -o dist/lib/private/libf.so");
  CHECK_THAT(advice(), Catch::Contains("neither on debian12 nor shipped"));
}

TEST_CASE_METHOD(ShippedLibrary,
                 "a setuid program finds nothing by $ORIGIN, but in the system's own folders") {
  link("-Wl,-rpath,'$ORIGIN/../lib/private'");
  CHECK(audit("dist", on_systems("debian12")).passed());
  for (const auto* mode : {"4755", "2755"}) {
    run("chmod $1 dist/bin/app; tar cf dist.tar dist", {mode});
    for (const auto* path : {"dist", "dist/bin/app", "dist.tar"}) {
      CHECK(findings(audit(path, on_systems("debian12"))) == "library libf.so");
      CHECK_THAT(audit(path, "x86_64", "2.36").text(), Catch::Contains("setuid"));
    }
  }
  run("mkdir -p system/usr; cp -a dist/* system/usr");
  CHECK(audit("system", on_systems("debian12")).passed());
  CHECK_FALSE(audit("system", on_systems("rhel9")).passed());
  link("-Wl,-rpath,/opt/app/lib/private");
  run("chmod 4755 dist/bin/app; mkdir -p laid-out/opt; cp -a dist laid-out/opt/app");
  CHECK(audit("laid-out", on_systems("debian12")).passed());
}

TEST_CASE_METHOD(ShippedLibrary, "nor does a program with capabilities, on disk, in a tarball or in an RPM") {
  link("-Wl,-rpath,'$ORIGIN/../lib/private'");
  write("spec",
        "Name: app\nVersion: 1\nRelease: 1\nSummary: none\nLicense: none\nAutoReqProv: no\n%description\n"
        "%install\nmkdir -p %{buildroot}/opt; cp -r %{files_at}/* %{buildroot}/opt\n"
        "%files\n/opt/lib\n%caps(cap_net_raw=ep) /opt/bin/app\n");
  run(R"(rpmbuild -bb spec -D "_topdir $PWD/top" -D "_rpmdir $PWD" -D '_rpmfilename app.rpm' -D "files_at $PWD/dist" \
      -D '_build_id_links none' -D '__os_install_post %{nil}'
    setcap cap_net_raw=ep dist/bin/app || unshare -r setcap cap_net_raw=ep dist/bin/app
    tar --xattrs --xattrs-include='*' -cf dist.tar dist)");
  for (const auto* path : {"dist", "dist/bin/app", "dist.tar", "app.rpm"}) {
    CAPTURE(path);
    CHECK(findings(audit(path, on_systems("debian12"))) == "library libf.so");
  }
}

TEST_CASE_METHOD(ShippedLibrary, "$LIB is the folder of the system's libc") {
  link("-Wl,-rpath,'$ORIGIN/../$LIB'");
  run("mv dist/lib/private dist/lib64");
  CHECK(audit("dist", on_systems("rhel9,debian12")).files.at(0).findings.at(0).systems ==
        Strings{"debian12"});
}

TEST_CASE_METHOD(Workshop, "a library of a root filesystem is judged with its own needs") {
  run(R"(L=root/usr/lib/x86_64-linux-gnu; mkdir -p $L root/lib64
    cp -L /lib64/ld-linux-x86-64.so.2 root/lib64; cp -L /lib/x86_64-linux-gnu/{libc.so.6,ld-linux-x86-64.so.2} $L
    echo 'void b(void) {}' | gcc -xc -shared - -Wl,-soname,libb.so.1 -o libb.so.1
    echo 'void b(void); void a(void) { b(); }' | gcc -xc -shared - -xnone libb.so.1 -Wl,-soname,liba.so.1 -o $L/liba.so.1
    echo 'void a(void); int main(void) { a(); }' | gcc -xc - -xnone $L/liba.so.1 -Wl,-rpath-link,. -o app)");
  const auto on_root = [&](const Strings& installed = {}) {
    const auto root = std::make_shared<audit::Input>(audit::Input::of_folder(folder / "root"));
    return audit("app", {.systems = {{describe_system(*root, "root"), root}}, .installed = installed});
  };
  CHECK(findings(on_root()) == "dependency liba.so.1");
  CHECK_THAT(last_line(on_root({"libb.*"})),
             Catch::EndsWith("not checked: whether the system has libb.so.1"));
  run("echo 'void other(void) {}' | gcc -xc -shared - -o root/lib64/libb.so.1");
  CHECK(on_root().files.at(0).findings.at(0).causes.at(0).symbol == "b");
  run("cp libb.so.1 root/lib64");
  CHECK(last_line(on_root()) == "1 file passed for root");
}

TEST_CASE_METHOD(Workshop, "a name of a later glibc fails, though it has no version") {
  const auto [name, fails_on, passes_on] =
      GENERATE(table<std::string, std::string, std::string>({{"__isoc23_strtol", "debian12", "debian13"},
                                                             {"fcntl64", "rhel7", "rhel8"},
                                                             {"stat", "debian11", "rhel9"},
                                                             {"arc4random", "rhel9", "debian12"}}));
  run(R"(mkdir dist; echo "void $1(void); void f(void) { $1(); }" | gcc -xc - -w -shared -nostdlib -o dist/ext.so)",
      {name});
  CHECK(findings(audit("dist", on_systems(fails_on))) == "symbol " + name);
  CHECK(findings(audit("dist", "x86_64", target::Systems::shipped().at(fails_on).libc_version)) ==
        "symbol " + name);
  CHECK_THAT(last_line(audit("dist", on_systems(passes_on))),
             Catch::Contains("passed") && Catch::Contains("not checked"));
  run(R"(echo "void $1(void) {} void _start(void) {}" | gcc -xc - -w -nostdlib -rdynamic -o dist/host)",
      {name});
  CHECK(audit("dist", on_systems(fails_on)).passed());
}

TEST_CASE_METHOD(Workshop, "each musl has its own functions, and no other") {
  run(std::string(musl_linker) + R"(for name in puts renameat2 open64 fts_open; do
      echo "void $name(void); void _start(void) { $name(); }" >a.c; musl a.c -o $name
    done
    echo 'void __sprintf_chk(void); void f(void) { __sprintf_chk(); }' >a.c; musl -shared a.c -o fortified.so)");
  CHECK(last_line(audit("puts", on_systems("alpine3.12"))) == "1 file passed for alpine3.12");
  CHECK(last_line(audit("open64", on_systems("alpine3.24"))) == "1 file passed for alpine3.24");
  CHECK(findings(audit("renameat2", on_systems("alpine3.12"))) == "symbol renameat2");
  CHECK(audit("renameat2", on_systems("alpine3.24")).passed());
  CHECK(notes(audit("renameat2", "x86_64-linux-musl")) == "symbol-unchecked renameat2");
  CHECK(findings(audit("fts_open", on_systems("alpine3.24"))) == "symbol fts_open");
  CHECK(findings(audit("fortified.so", on_systems("alpine"))) == "symbol __sprintf_chk");
}

TEST_CASE_METHOD(Workshop,
                 "musl's loader has no ifunc, no static TLS for dlopen, and DT_RELR only from 1.2.4") {
  write("ifunc.c", R"(static void plain(void) {}
    static void* pick(void) { return plain; }
    void chosen(void) __attribute__((ifunc("pick")));
    void _start(void) { chosen(); })");
  write("tls.c", "__thread int n; int next(void) { return ++n; }");
  write("packed.c", "static int n; int* volatile at = &n; void _start(void) { *at = 1; }");
  run(std::string(musl_linker) + R"(musl ifunc.c -o ifunc; musl packed.c -Wl,-z,pack-relative-relocs -o packed
    musl -shared tls.c -ftls-model=global-dynamic -o dynamic.so
    musl -shared tls.c -ftls-model=initial-exec -o plug-in.so
    mkdir dist; cp plug-in.so dist/libtls.so
    echo 'int next(void); void _start(void) { next(); }' >a.c; musl a.c -Ldist -ltls -Wl,-rpath,'$ORIGIN' -o dist/app)");
  CHECK(findings(audit("ifunc", on_systems("alpine"))) == "ifunc");
  CHECK(findings(audit("packed", on_systems("alpine3.12"))) == "relocations DT_RELR");
  CHECK(audit("packed", on_systems("alpine")).passed());
  CHECK_THAT(last_line(audit("packed", "x86_64-linux-musl")),
             Catch::EndsWith("not checked: whether the system has DT_RELR"));
  CHECK(findings(audit("plug-in.so", on_systems("alpine"))) == "static-tls");
  CHECK(audit("dynamic.so", on_systems("alpine")).passed());
  CHECK_THAT(last_line(audit("dist/libtls.so", on_systems("alpine"))),
             Catch::Contains("not checked: whether dlopen"));
  CHECK(last_line(audit("dist", on_systems("alpine"))) == "2 files passed for alpine3.20");
}

TEST_CASE_METHOD(Workshop, "musl drops a whole run path that has a word other than $ORIGIN") {
  run(std::string(musl_linker) + R"(mkdir dist; echo 'void f(void) {}' >f.c; musl -shared f.c -o dist/libf.so
    echo 'void f(void); void _start(void) { f(); }' >a.c
    musl a.c -Ldist -lf -Wl,-rpath,'$ORIGIN:$ORIGIN/$PLATFORM' -o dist/app)");
  CHECK(findings(audit("dist", on_systems("alpine"))) == "library libf.so");
  CHECK_THAT(audit("dist/app", "x86_64-linux-musl").text(), Catch::Contains("a run path that has $PLATFORM"));
}

}  // namespace
}  // namespace rootsmith::test
