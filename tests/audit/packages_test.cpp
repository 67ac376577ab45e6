#include "audit/workshop.hpp"

namespace rootsmith::test {
namespace {

// A program in app/ that needs the library in lib/, each laid out as under /usr.
struct Parts : Workshop {
  Parts() {
    run(R"(mkdir -p app/bin lib/lib; echo 'void f(void) {}' | gcc -xc - -shared -o lib/lib/libf.so
      echo 'void f(void); int main() { f(); }' | gcc -xc - -Llib/lib -lf -o app/bin/app)");
  }

  audit::Report audit_all(const Strings& names) const {
    Strings paths;
    for (const auto& name : names) paths.push_back(folder / name);
    return audit::audit_paths(paths, {.systems = {{target::Systems::shipped().at("debian12")}}}, 2);
  }

  // The program alone fails, and passes together with its library.
  void check_pair(const std::string& extension, const std::string& inside) const {
    const auto alone = audit_all({"app" + extension});
    CHECK(findings(alone) == "library libf.so");
    CHECK(alone.files.at(0).path == (folder / "app").string() + extension + ":" + inside);
    CHECK(findings(audit_all({"app" + extension, "lib" + extension})) == passes);
    run("mkdir dist; cp {app,lib}$1 dist; tar cf dist.tar dist; head -c -40 app$1 >short; head -c 700 short "
        ">dist/cut$1",
        {extension});
    CHECK(audit_all({"dist.tar"}).files.size() == 2);
    const auto with_damaged = audit_all({"dist"});
    CHECK(findings(with_damaged) == "unreadable");
    CHECK(with_damaged.files.size() == 3);
  }

  // Each packs a folder as /usr. `fields` has lines of the control file or of the spec.
  std::string deb(const std::string& name, const std::string& machine, const std::string& fields = "") const {
    run(R"(rm -rf deb; mkdir -p deb/DEBIAN; cp -r $1 deb/usr
      printf 'Package: %s\nVersion: 1\nArchitecture: %s\nMaintainer: none\nDescription: none\n%s\n' "$@" >deb/DEBIAN/control
      dpkg-deb -Znone -b deb $1.deb)",
        {name, machine, fields});
    return name + ".deb";
  }

  std::string rpm(const std::string& name, const std::string& machine, const std::string& fields = "") const {
    run(R"(printf 'Name: %s\nVersion: 1\nRelease: 1\nSummary: none\nLicense: none\n%s\n%%description\n' $1 "$3" >spec
      printf '%%install\ncp -r %s %%{buildroot}/usr\n%%files\n/usr/*/*\n' "$PWD/$1" >>spec
      rpmbuild -bb spec --target $2 -D "_topdir $PWD/top" -D "_rpmdir $PWD" -D "_rpmfilename $1.rpm" -D '_build_id_links none' \
        -D '__spec_install_pre mkdir -p %{buildroot}' -D '__os_install_post %{nil}' -D '_binaries_in_noarch_packages_terminate_build 0')",
        {name, machine, fields});
    return name + ".rpm";
  }

  std::string judged(const std::string& package) const { return findings(audit_all({package})); }

  void link_relatively() const {
    run("echo 'void f(void); int main() { f(); }' | gcc -xc - -Llib/lib -lf -Wl,-rpath,'$ORIGIN/../lib' -o "
        "app/bin/app");
  }
};

TEST_CASE_METHOD(Parts, "Debian packages are audited as installed together") {
  for (const auto* name : {"app", "lib"}) deb(name, "amd64");
  check_pair(".deb", "usr/bin/app");
}

TEST_CASE_METHOD(Parts, "so are RPMs") {
  for (const auto* name : {"app", "lib"}) rpm(name, "x86_64", "AutoReqProv: no");
  check_pair(".rpm", "usr/bin/app");
}

TEST_CASE_METHOD(Parts, "a package's files are for its architecture, unless their place says otherwise") {
  for (const auto* machine : {"arm64", "i386", "all"}) CHECK(judged(deb("lib", machine)) == "machine x86_64");
  for (const auto* machine : {"aarch64", "i586", "noarch"})
    CHECK(judged(rpm("lib", machine)) == "machine x86_64");
  CHECK(notes(audit_all({deb("lib", "m68k")})) == "package m68k");
  run("mkdir -p cross/x86_64-linux-gnu; cp -r lib/lib cross/x86_64-linux-gnu");
  const auto cross = audit_all({deb("cross", "all")});
  CHECK(cross.passed());
  CHECK(notes(cross) == "unchecked");
  run("mkdir -p private/lib/app; echo 'int main() {}' | gcc -xc - -o private/lib/app/tool");
  for (const auto* machine : {"arm64", "all"}) CHECK(judged(deb("private", machine)) == "machine x86_64");
  run("echo 'int f;' >f.c; gcc -m32 -shared -nostdlib f.c -o private/lib/app/helper.so");
  CHECK(judged(deb("private", "amd64")) == passes);
  run("clang --target=aarch64-linux-gnu -c f.c; aarch64-linux-gnu-ld -shared f.o -o "
      "private/lib/app/plugin.so");
  CHECK(judged(deb("private", "amd64")) == "machine aarch64");
}

TEST_CASE_METHOD(Parts, "a package asks for versions that are new enough for its files") {
  run(R"(echo '#include <stdexcept>
    int main() { throw std::runtime_error("no"); }' | g++ -xc++ - -o app/bin/app)");
  const auto with = [&](const std::string& fields) { return judged(deb("app", "amd64", fields)); };
  CHECK(with("Depends: libc6 (>= 2.34), libstdc++6 (>= 5.2)") == passes);
  CHECK(with("Depends: libc6 (>> 2.17), libc6 (<< 2.37)") == "package GLIBC_2.34");
  CHECK(with("Pre-Depends: libc6:amd64 (= 2.36-9)\nDepends: libc6 (>= 2.17)") == passes);
  CHECK(with("Depends: libc6 (>= 2.34) | libc6.1 (>= 2.17)") == "package GLIBC_2.34");
  CHECK(with("Depends: libc6, libstdc++6 (>= 4.9)") == "package GLIBCXX_3.4.21");
  CHECK(with("Depends: libc6 (>= 2.38)") == "package libc6 (>= 2.38)");
  CHECK_THAT(audit_all({deb("app", "amd64", "Depends: libc6 (>= 2.17)")}).text(),
             Catch::Contains("Write 'libc6 (>= 2.34)' in Depends"));

  const auto requiring = [&](const std::string& list) {
    return judged(rpm("app", "x86_64", "AutoReq: no\nRequires: " + list));
  };
  CHECK(judged(rpm("app", "x86_64")) == passes);
  CHECK(requiring("glibc >= 2.17") == "package GLIBC_2.34");
  CHECK(requiring("libc.so.6(GLIBC_2.17)(64bit)") == "package GLIBC_2.34");
  CHECK(requiring("glibc >= 2.17, libc.so.6(GLIBC_2.34)(64bit)") == passes);
  CHECK(requiring("libstdc++.so.6(GLIBCXX_3.4.9)(64bit)") == "package GLIBCXX_3.4.21");
}

TEST_CASE_METHOD(Parts, "a library that a dependency may bring is not checked") {
  const auto brought = audit_all({deb("app", "amd64", "Depends: libc6, some-libs")});
  CHECK(brought.passed());
  CHECK_THAT(brought.text(), Catch::Contains("not checked: whether the system has libf.so"));
  CHECK(judged(deb("app", "amd64", "Recommends: libf1")) == passes);
  CHECK(judged(deb("app", "amd64", "Depends: libc6, zlib1g\nSuggests: other")) == "library libf.so");
  run("mkdir -p empty/lib; cp lib/lib/libf.so empty/lib/libg.so");
  CHECK(findings(audit_all({deb("app", "amd64", "Depends: empty"), deb("empty", "amd64")})) ==
        "library libf.so");

  CHECK_THAT(notes(audit_all({rpm("app", "x86_64")})), Catch::StartsWith("library libf.so"));
  CHECK(judged(rpm("app", "x86_64", "AutoReq: no\nRequires: libf.so, /bin/sh")) == "library libf.so");
}

TEST_CASE_METHOD(Parts, "an RPM of format 6 is read with its hard links, links and ghosts") {
  run(R"(mkdir -p root/usr/lib; cp -r app/bin root/usr; cp lib/lib/libf.so root/usr/lib/real.so; cd root/usr
    ln -s real.so lib/libf.so; ln bin/app bin/again; ln bin/app lib/third; cp bin/app bin/a.ghost; : >bin/empty; echo odd >lib/odd
    cd ../..; for fault in '' lacking unlisted; do python3 $1/tests/audit/stripped_rpm.py root app$fault.rpm $fault; done
    head -c -8 app.rpm >end.rpm; head -c 300 app.rpm >start.rpm)",
      {ROOTSMITH_SOURCE_DIR});
  const auto report = audit_all({"app.rpm"});
  CHECK(findings(report) == passes);
  Strings paths;
  for (const auto& file : report.files) paths.push_back(file.path.substr(file.path.rfind(':') + 1));
  CHECK(paths == Strings{"usr/bin/again", "usr/bin/app", "usr/lib/real.so", "usr/lib/third"});
  CHECK_THAT(audit_all({"applacking.rpm"}).text(), Catch::Contains("its payload lacks /usr"));
  for (const auto* damaged : {"appunlisted.rpm", "end.rpm", "start.rpm"})
    CHECK(judged(damaged) == "unreadable");
}

TEST_CASE_METHOD(Parts, "wheels share one folder") {
  link_relatively();
  run(R"(for name in app lib; do
    mkdir $name/$name-1.dist-info; echo 'Wheel-Version: 1.0' >$name/$name-1.dist-info/WHEEL
    (cd $name; cmake -E tar cf ../$name.whl --format=zip *)
  done)");
  check_pair(".whl", "bin/app");
}

TEST_CASE_METHOD(Parts, "conda packages share one prefix") {
  link_relatively();
  run(R"(for name in app lib; do
    mkdir $name/info; echo '{}' | tee $name/info/index.json >metadata.json
    tar -C $name -acf info-$name.tar.zst info; tar -C $name -acf pkg-$name.tar.zst --exclude info .
    cmake -E tar cf $name.conda --format=zip metadata.json {info,pkg}-$name.tar.zst
    tar -C $name -acf $name.tar.bz2 .
  done)");
  check_pair(".conda", "bin/app");
  CHECK(findings(audit_all({"app.tar.bz2", "lib.conda"})) == passes);
}

TEST_CASE_METHOD(Parts, "a tarball among the files is said not to have been checked") {
  run("tar czf lib/more.tar.gz app");
  CHECK_THAT(audit_all({"lib"}).text(), Catch::EndsWith("; not checked: the archives within 1 file\n"));
}

TEST_CASE_METHOD(Parts, "a .deb cannot be installed where a library is outside its bounds") {
  run("echo 'int main() {}' | gcc -xc - -o app/bin/app");
  const std::map<std::string, std::string> on_debian12{{"libc6", "2.36-9+deb12u4"},
                                                       {"libstdc++6", "12.2.0-14"},
                                                       {"libgcc-s1", "12.2.0-14"},
                                                       {"zlib1g", "1:1.2.13.dfsg-1"}};
  for (const std::string bound :
       {"libc6 << 2.36",          "libc6 << 2.36~",         "libc6 << 2.37",      "libc6 << 2.36-10",
        "libc6 << 1:2",           "libc6 <= 2.35-1",        "libc6 <= 2.36",      "libc6 <= 2.36.1",
        "libc6 = 2.35-1",         "libc6 = 2.36-9+deb12u4", "libstdc++6 << 12",   "libstdc++6 << 13",
        "libstdc++6 = 12.2.0-14", "libgcc-s1 = 10.2.1-6",   "zlib1g << 1:1.2.12", "zlib1g << 1:1.3",
        "zlib1g << 1.3",          "libstdc++6 >= 12.2",     "libstdc++6 >= 13",   "libstdc++6 >= 13.1",
        "libgcc-s1 >= 12",        "libgcc-s1 >= 14",        "zlib1g >= 1.3",      "zlib1g >= 1:1.2.13",
        "zlib1g >= 1:1.3",        "zlib1g >= 1:1.3.1",      "zlib1g << 1:1.2.13"}) {
    const auto words = split(bound, ' ');
    const auto said = words[0] + " (" + words[1] + " " + words[2] + ")";
    const auto by_dpkg = run(R"(dpkg --compare-versions "$1" "$2" "$3" || printf 'package %s' "$4")",
                             {on_debian12.at(words[0]), words[1], words[2], said});
    CAPTURE(bound);
    CHECK(judged(deb("app", "amd64", "Depends: " + said)) == by_dpkg);
  }
  const auto with = [&](const std::string& fields) { return judged(deb("app", "amd64", fields)); };
  CHECK(with("Depends: libc6 (<< 2.30) | libc6 (>= 2.34)") == passes);
  CHECK(with("Depends: libc6 (<< 2.30) | other") == passes);
  CHECK(with("Recommends: libc6 (<< 2.30)") == passes);
  CHECK(with("Depends: libc6 (<< 2.30) | libc6 (>= 2.38)") == "package libc6 (<< 2.30) | libc6 (>= 2.38)");
}

TEST_CASE_METHOD(Parts, "a bound on zlib is judged by the system's own release") {
  run("echo 'void app() {}' | gcc -xc - -shared -nostdlib -o app/bin/app");
  const auto [system, installed] = GENERATE(table<std::string, std::string>({
      {"debian9", "1:1.2.8.dfsg-5"},
      {"ubuntu22.04", "1:1.2.11.dfsg-2ubuntu9"},
      {"ubuntu24.04", "1:1.3.dfsg-3.1ubuntu2"},
      {"debian13", "1:1.3.dfsg+really1.3.1-1"},
  }));
  const audit::Policy policy{.systems = {{target::Systems::shipped().at(system)}}};
  for (const auto& bound : Strings{">= 1:1.2.8",
                                   ">= 1:1.2.11",
                                   "<< 1:1.2.11",
                                   "<< 1:1.2.12",
                                   ">= 1:1.3",
                                   ">= 1:1.3.1",
                                   "<< 1:1.3.1",
                                   ">= 1:1.4",
                                   "= " + installed,
                                   "<< 1:1.2.11.dfsg",
                                   "<= 1:1.2.11.dfsg",
                                   ">> 1:1.2.11.dfsg",
                                   ">= 1:1.2.11.dfsg1",
                                   "= 1:1.2.11-1",
                                   "<< 1:1.2.8.dfsg+1",
                                   ">= 1:1.3.dfsg+really1.3.1",
                                   ">= 1:1.3.dfsg+really1.3.2",
                                   "<< 1:1.3.dfsg+really1.3.1~",
                                   "<< 1:1.3-1",
                                   ">= 9"}) {
    const auto said = "zlib1g (" + bound + ")";
    const auto by_dpkg =
        run(R"(dpkg --compare-versions "$1" $2 || printf 'package %s' "$3")", {installed, bound, said});
    CAPTURE(system);
    CHECK(findings(audit(deb("app", "amd64", "Depends: " + said), policy)) == by_dpkg);
  }
}

TEST_CASE_METHOD(Parts, "a bound that only the system's exact release decides is not checked") {
  run("echo 'int main() {}' | gcc -xc - -o app/bin/app");
  const auto is_left_open = [&](const std::string& file) {
    const auto report = audit_all({file});
    CHECK(report.passed());
    return report.text().find("whether the system meets") != std::string::npos;
  };
  for (const std::string field :
       {"Depends: libc6 (<< 2.36-1)", "Depends: libc6 (>= 2.36-99)", "Breaks: libc6 (>= 2.36-1)",
        "Depends: libstdc++6 (>= 12.3)", "Depends: zlib1g (= 1:1.2.13.dfsg-7)"}) {
    CAPTURE(field);
    CHECK(is_left_open(deb("app", "amd64", field)));
  }
  for (const std::string field :
       {"Depends: libc6 (>= 2.35-1)", "Depends: libc6 (<< 2.36-1) | libc6 (>= 2.34)",
        "Depends: libstdc++6 (>= 12), libstdc++6 (<< 13), libgcc-s1 (>= 3.0), libssl3 (>= 3.0.0), adduser "
        "(>= 3.1)"}) {
    CAPTURE(field);
    CHECK_FALSE(is_left_open(deb("app", "amd64", field)));
  }
  CHECK(is_left_open(rpm("app", "x86_64", "Requires: glibc >= 2.36-99")));
  CHECK_FALSE(is_left_open(rpm("app", "x86_64", "Requires: glibc >= 2.36")));
}

TEST_CASE_METHOD(Parts, "a bound on a library that the system must first fetch is not checked") {
  run("echo 'int main() {}' | gcc -xc - -o app/bin/app");
  const audit::Policy policy{.systems = {{target::Systems::shipped().at("debian12")}}};
  const auto is_left_open = [&](const std::string& field) {
    return audit(deb("app", "amd64", field), policy).text().find("whether the system meets") !=
           std::string::npos;
  };
  CHECK(is_left_open("Depends: libssl3 (>= 3.2)"));
  CHECK_FALSE(is_left_open("Depends: libssl3 (>= 3.0.0)"));
}

TEST_CASE_METHOD(Parts, "an RPM fails on a system that lacks a symbol version that it requires") {
  run("echo 'void app() {}' | gcc -xc - -shared -nostdlib -o app/bin/app");
  const auto on = [&](const std::string& system, const std::string& more) {
    const auto file = rpm("app", "x86_64", "Requires: libstdc++.so.6(GLIBCXX_3.4.32)(64bit)\n" + more);
    return findings(audit(file, audit::Policy{.systems = {{target::Systems::shipped().at(system)}}}));
  };
  CHECK(on("rhel9", "") == "package libstdc++.so.6(GLIBCXX_3.4.32)(64bit)");
  CHECK(on("rhel9", "Provides: libstdc++.so.6(GLIBCXX_3.4.32)(64bit)") == passes);
  CHECK(on("rhel10", "") == passes);
}

TEST_CASE_METHOD(Parts, "a floor on zlib counts only with its epoch, and the remedy has that") {
  run("echo 'int adler32_z(); int main() { return adler32_z(); }' | gcc -xc - -l:libz.so.1 -o app/bin/app");
  const auto with = [&](const std::string& floor) {
    return audit_all({deb("app", "amd64", "Depends: zlib1g (>= " + floor + ")")});
  };
  CHECK_THAT(with("1:1.2.3").text(), Catch::Contains("only for zlib1g (>= 1:1.2.3)") &&
                                         Catch::Contains("Write 'zlib1g (>= 1:1.2.9)'"));
  CHECK(findings(with("1.2.9")) == "package ZLIB_1.2.9");
  CHECK(findings(with("1:1.2.9")) == passes);
}

TEST_CASE_METHOD(Parts, "a system's release of a package that is not known is refused") {
  write("ours.yaml", "schema: 1\nextends: debian12\nreleases: {zlib1: 1.3}\n");
  const audit::Policy policy{
      .systems = {{target::read_system(folder / "ours.yaml", target::Table::shipped())}}};
  CHECK_THROWS_WITH(audit("app", policy), Catch::Contains("ours gives the release of 'zlib1'"));
}

TEST_CASE_METHOD(Parts, "no known system meets a bound on a zlib that is yet to come") {
  run("echo 'void app() {}' | gcc -xc - -shared -nostdlib -o app/bin/app");
  const auto file = rpm("app", "x86_64", "AutoReq: no\nRequires: zlib >= 9");
  for (const auto* system : {"fedora43", "rhel7", "rhel10", "sles15", "sles16", "amazonlinux2023"}) {
    CAPTURE(system);
    CHECK(findings(audit(file, {.systems = {{target::Systems::shipped().at(system)}}})) ==
          "package zlib >= 9");
  }
}

TEST_CASE_METHOD(Parts, "in an RPM's bounds, a version with no release stands for every release") {
  run("echo 'int main() {}' | gcc -xc - -o app/bin/app");
  for (const std::string bound :
       {"glibc < 2.36", "glibc(x86-64) <= 2.35", "glibc = 2.34-60.el9", "libstdc++ < 12"})
    CHECK(judged(rpm("app", "x86_64", "Requires: " + bound)) == "package " + bound);
  CHECK(judged(rpm("app", "x86_64", "Requires: glibc = 2.36, glibc <= 2.36, glibc < 2.36-2, zlib < 1.3")) ==
        passes);
}

// The installer is asked too, with a database that holds only a libc of Debian 12's version.
TEST_CASE_METHOD(Parts, "a .deb that conflicts with the system's libc cannot be installed") {
  run(R"(echo 'int main() {}' | gcc -xc - -o app/bin/app; mkdir db
    printf 'Package: libc6\nStatus: install ok installed\nArchitecture: amd64\nVersion: 2.36-9\n' >db/status)");
  const std::string field = GENERATE("Conflicts", "Breaks");
  for (const std::string said :
       {"libc6", "libc6 (<< 2.36)", "libc6 (<< 2.37)", "libc6 (<= 2.35)", "libc6 (<= 2.36)",
        "libc6 (<= 2.38)", "libc6 (>= 2.36)", "libc6 (>= 2.37)", "libc6 (>> 2.36)", "libc6 (>> 2.36-9)",
        "libc6 (= 2.36)", "libc6-i386", "libc6:i386", "libc6:amd64 (<< 2.40)", "libc6:any", "glibc",
        "libc6.1 (>= 2)", "libssl3", "other (>= 1)"}) {
    const auto file = deb("app", "amd64", field + ": another, " + said);
    CAPTURE(field, said);
    CHECK(
        judged(file) ==
        run(R"(PATH=$PATH:/sbin dpkg --admindir db --log log --no-act --force-not-root -i $1 >&2 || printf 'package %s' "$2")",
            {file, field + ": " + said}));
  }
  CHECK(judged(deb("app", "amd64", field + ": libstdc++6 (>= 11)")) ==
        "package " + field + ": libstdc++6 (>= 11)");
  CHECK(judged(deb("app", "amd64", "Depends: libc6 (>= 2.17)\n" + field + ": libc6 (<< 2.34)")) == passes);
}

TEST_CASE_METHOD(Parts, "an RPM's conflicts and rich dependencies are judged as rpm judges them") {
  run(R"(echo 'int main() {}' | gcc -xc - -o app/bin/app; cp -r lib base)");
  rpm("base", "x86_64", "AutoReq: no\nProvides: glibc = 2.36-9, glibc(x86-64) = 2.36-9, other");
  for (const std::string line : {"Conflicts: glibc",
                                 "Conflicts: glibc = 2.36",
                                 "Conflicts: glibc = 2.35",
                                 "Conflicts: glibc <= 2.36",
                                 "Conflicts: glibc < 2.36",
                                 "Conflicts: glibc > 2.36",
                                 "Conflicts: glibc >= 2.36",
                                 "Conflicts: absent",
                                 "Conflicts: glibc(x86-32) < 2.38",
                                 "Conflicts: glibc(x86-64) < 2.38",
                                 "Requires: (glibc(x86-32) >= 2.38 if glibc(x86-32))",
                                 "Requires: (glibc >= 2.38 if absent else glibc >= 2.37)",
                                 "Requires: (glibc without glibc < 2.37)",
                                 "Requires: (glibc without glibc < 2.36)",
                                 "Conflicts: (glibc > 2.30 and glibc < 2.40)",
                                 "Conflicts: (glibc > 2.30 and absent)",
                                 "Conflicts: (absent or glibc < 2.38)",
                                 "Conflicts: (glibc > 2.30 unless glibc > 2.35)",
                                 "Conflicts: (glibc > 2.30 unless glibc > 2.37)",
                                 "Requires: glibc > 2.36",
                                 "Requires: (glibc >= 2.34 with glibc < 2.36)",
                                 "Requires: (glibc >= 2.34 with glibc < 2.37)",
                                 "Requires: (glibc >= 2.38 or other)",
                                 "Requires: (glibc >= 2.38 or glibc < 2.30)",
                                 "Requires: (other and (glibc >= 2.38 or glibc >= 2.37))",
                                 "Requires: (glibc >= 2.38 if absent)",
                                 "Requires: (glibc >= 2.38 if glibc > 2.30)",
                                 "Requires: (other if glibc > 2.37 else glibc < 2.30)",
                                 "Requires: (other if glibc > 2.30 else glibc < 2.30)"}) {
    const auto file = rpm("app", "x86_64", "AutoReq: no\n" + line);
    CAPTURE(line);
    CHECK(verdict(audit_all({file})) ==
          run("rpm --dbpath $PWD/db -i --test --ignoresize base.rpm $1 >&2 && printf passed || printf failed",
              {file}));
  }
}

TEST_CASE_METHOD(Parts, "a rich dependency that is nested a hundred deep does not stall the audit") {
  run("echo 'int main() {}' | gcc -xc - -o app/bin/app");
  std::string nested = "other";
  for (int depth = 0; depth < 100; ++depth) nested = "(a if (c and " + nested + ") else b)";
  CHECK(verdict(audit_all({rpm("app", "x86_64", "AutoReq: no\nRequires: " + nested)})) == "passed");
}

}  // namespace
}  // namespace rootsmith::test
