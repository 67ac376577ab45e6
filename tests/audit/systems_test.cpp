#include "audit/named_systems.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

audit::Policy survey() {
  audit::Policy policy{.surveys = true};
  for (const auto& system : target::Systems::shipped().all()) policy.systems.push_back({system});
  return policy;
}

struct NewRuntimes : Workshop {
  NewRuntimes() {
    write("wait.cc",
          "#include <condition_variable>\nvoid f(std::condition_variable& c, std::unique_lock<std::mutex>& "
          "l) { c.wait(l); }");
    write("divide.c", "__int128 f(__int128 a, __int128 b, __int128* r) { *r = a % b; return a / b; }");
    run("g++ -O2 -shared -fPIC wait.cc -o libwait.so; gcc -O2 -shared -fPIC -nostdlib divide.c -lgcc_s -o "
        "libdivide.so");
  }
};

TEST_CASE_METHOD(NewRuntimes, "with a glibc alone, GCC's runtimes are those of systems with that glibc") {
  const auto report = audit("libwait.so", "x86_64", "2.17");
  CHECK(findings(report) == "version GLIBCXX_3.4.30");
  CHECK_THAT(report.text(), Contains("the libstdc++.so.6 of systems with glibc 2.17 lacks"));
  CHECK(findings(audit("libwait.so", "x86_64", "2.35")) == passes);
  CHECK(findings(audit("libdivide.so", "x86_64", "2.17")) == "version GCC_7.0.0");
  CHECK(findings(audit("libdivide.so", "x86_64", "2.28")) == passes);
}

TEST_CASE_METHOD(NewRuntimes, "several systems judge at once, each by its own libraries and CPU") {
  const auto report = audit("libwait.so", on_systems("rhel9,ubuntu22.04"));
  CHECK(report.files[0].findings.at(0).systems == Strings{"rhel9"});
  CHECK(report.json()["systems"][0]["obstacles"][0]["subject"] == "GLIBCXX_3.4.30");
  CHECK(report.json()["systems"][1]["passed"] == true);
  CHECK(last_line(report) == "1 of 1 file failed for rhel9, ubuntu22.04");

  run("echo 'int f(long x) { return __builtin_popcountl(x); }' >a.c; gcc -O2 -mpopcnt -shared a.c -o a.so;"
      "clang --target=aarch64-linux-gnu -c a.c; aarch64-linux-gnu-ld -shared -z max-page-size=4096 a.o -o "
      "arm.so");
  CHECK(audit("a.so", on_systems("rhel8,rhel9,debian12")).files[0].findings.at(0).systems ==
        Strings{"rhel8", "debian12"});
  run("echo 'int main(int count) { return __builtin_popcount(count); }' | gcc -xc - -w -mpopcnt -o new");
  CHECK_THAT(audit("new", survey()).text(), Contains("GLIBC_2.34, popcnt in"));
  CHECK(findings(audit("arm.so", on_systems("debian12"))) == passes);
  CHECK(findings(audit("arm.so", on_systems("rhel8,rhel6"))) == "machine aarch64, page-size 4096");
}

TEST_CASE_METHOD(NewRuntimes,
                 "with no target, the audit says where files run and what is in the way elsewhere") {
  const auto report = audit("libwait.so", survey());
  CHECK(report.passed());
  CHECK(findings(report) == passes);
  CHECK_THAT(last_line(report), Contains("systems for x86_64, from sles15sp5 and manylinux_2_35"));
  write("report", report.text());
  CHECK(run("grep rhel9/ report | tr -s ' '") ==
        "rhel9/x86_64 glibc 2.34 no GLIBCXX_3.4.30 in " + (folder / "libwait.so\n").string());

  run("echo 'int main() {}' | gcc -xc - -Wl,--no-as-needed -lzstd -lcapstone -o app");
  CHECK_FALSE(audit("app", survey()).passed());
  auto policy = on_systems("rhel9");
  CHECK(findings(audit("app", policy)) == "library libcapstone.so.4");
  policy.installed = {"libcapstone.*"};
  CHECK(last_line(audit("app", policy)) ==
        "1 file passed for rhel9; not checked: whether the system has libcapstone.so.4");
  CHECK(audit("app", policy).json()["unchecked"][0]["rule"] == "library");
}

TEST_CASE_METHOD(Workshop, "musl is told from glibc, and an old one lacks the newer functions") {
  run(R"(echo 'void qsort_r(void) {}' | gcc -xc - -shared -nostdlib -Wl,-soname,libc.musl-x86_64.so.1 -o c.so
    echo 'void qsort_r(void); void _start(void) { qsort_r(); }' |
      gcc -xc - -xnone c.so -nostdlib -Wl,--dynamic-linker=/lib/ld-musl-x86_64.so.1 -o musl
    echo 'int main() {}' >a.c; gcc a.c -o glibc; gcc -static a.c -o static)");
  CHECK(findings(audit("musl", on_systems("alpine"))) == passes);
  CHECK(findings(audit("musl", on_systems("alpine3.12"))) == "symbol qsort_r");
  CHECK(findings(audit("musl", on_systems("rhel8"))) ==
        "loader /lib/ld-musl-x86_64.so.1, libc libc.musl-x86_64.so.1");
  CHECK(findings(audit("glibc", "x86_64-linux-musl")) ==
        "loader /lib64/ld-linux-x86-64.so.2, libc libc.so.6");
  CHECK(findings(audit("static", on_systems("alpine,rhel7"))) == passes);
}

TEST_CASE_METHOD(Workshop,
                 "an executable stack fails where dlopen would refuse it, and is a note elsewhere") {
  run(R"(mkdir dist; echo 'void f(void) {}' | gcc -xc - -shared -Wl,-z,execstack -o dist/libf.so
    echo 'void f(void); int main() { f(); }' | gcc -xc - -Ldist -lf -Wl,-rpath,'$ORIGIN' -o dist/app)");
  CHECK(findings(audit("dist/libf.so", on_systems("debian13"))) == "exec-stack");
  CHECK(findings(audit("dist", on_systems("debian13"))) == passes);
  const auto report = audit("dist/libf.so", "x86_64", "2.17");
  CHECK(notes(report) == "exec-stack");
  CHECK_THAT(report.text(), Contains("executable stack"));
}

TEST_CASE_METHOD(Workshop, "a shipped library counts only where the loader would find it") {
  run(R"(mkdir -p dist/{bin,lib}; echo 'void f(void) {}' | gcc -xc - -shared -o dist/lib/libf.so
    echo 'void f(void); void g(void) { f(); }' | gcc -xc - -shared -Ldist/lib -lf -o dist/lib/libg.so
    echo 'void g(void); int main() { g(); }' >a.c
    gcc a.c -Ldist/lib -lg -Wl,-rpath,'$ORIGIN/../lib',-rpath-link,dist/lib -o dist/bin/app)");
  auto policy = on_systems("debian12");
  const auto report = audit("dist", policy);
  CHECK(findings(report) == "dependency libg.so, library libf.so");
  CHECK_THAT(report.text(), Contains("no run path leads to " + (folder / "dist/lib/libf.so").string()));
  policy.library_path = {"lib"};
  CHECK(findings(audit("dist", policy)) == passes);
}

TEST_CASE_METHOD(Workshop, "a system has only the libraries of its base image, in its own versions") {
  run(R"sh(needs() {
      echo "${3:-V_0} { global: ${3:+f;} none; };" >map
      echo 'void f(void) {}' | gcc -xc - -shared -nostdlib -Wl,-soname,$2,--version-script,map -o stand-in.so
      echo 'void f(void); void g(void) { f(); }' | gcc -xc - -xnone stand-in.so -shared -nostdlib -o $1.so
    }
    needs readline libreadline.so.8; needs ssl libssl.so.3 OPENSSL_3.2.0; needs xz liblzma.so.5 XZ_5.2
    needs vector libmvec.so.1; needs zstd libzstd.so.1 ZSTD_9
    needs marked libc.so.6 GLIBC_ABI_GNU2_TLS)sh");
  CHECK(findings(audit("readline.so", on_systems("debian12"))) == "library libreadline.so.8");
  CHECK(findings(audit("ssl.so", on_systems("ubuntu22.04"))) == "version OPENSSL_3.2.0");
  CHECK(last_line(audit("ssl.so", on_systems("ubuntu26.04"))) == "1 file passed for ubuntu26.04");
  CHECK(audit("xz.so", on_systems("rhel7,rhel8")).files[0].findings.at(0).systems == Strings{"rhel7"});
  CHECK(audit("marked.so", on_systems("sles16,fedora43")).files[0].findings.at(0).systems ==
        Strings{"sles16"});
  CHECK(findings(audit("vector.so", on_systems("rhel7"))) == "library libmvec.so.1");
  CHECK(findings(audit("vector.so", "x86_64", "2.17")) == "library libmvec.so.1");
  CHECK(audit("vector.so", on_systems("rhel8")).passed());
  CHECK(last_line(audit("zstd.so", on_systems("rhel9"))) ==
        "1 file passed for rhel9; not checked: whether the system has ZSTD_9");
}

TEST_CASE_METHOD(Workshop, "a policy refuses the symbols that auditwheel refuses") {
  run(R"(echo 'extern int PyFPE_jbuf; int f(void) { return PyFPE_jbuf; }' | gcc -xc - -shared -fPIC -o fpe.so
    echo 'void uncompress2(void); void f(void) { uncompress2(); }' >z.c
    gcc z.c -shared -fPIC -lz -o shared.so
    mkdir own; cp -L $(gcc -print-file-name=libz.so.1) own; gcc z.c -shared -fPIC -lz -Wl,-rpath,'$ORIGIN' -o own/z.so)");
  for (const auto* policy : {"manylinux2014", "manylinux_2_41", "musllinux_1_2"})
    CHECK(findings(audit("fpe.so", on_systems(policy))) == "symbol PyFPE_jbuf");
  CHECK(audit("fpe.so", on_systems("rhel7")).passed());
  CHECK(findings(audit("shared.so", on_systems("manylinux_2_31"))) == "symbol uncompress2@ZLIB_1.2.9");
  CHECK(audit("shared.so", on_systems("manylinux_2_34")).passed());
  CHECK(findings(audit("own", on_systems("manylinux_2_31"))) == passes);
}

}  // namespace
}  // namespace rootsmith::test
