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

  void link_relatively() const {
    run("echo 'void f(void); int main() { f(); }' | gcc -xc - -Llib/lib -lf -Wl,-rpath,'$ORIGIN/../lib' -o "
        "app/bin/app");
  }
};

TEST_CASE_METHOD(Parts, "Debian packages are audited as installed together") {
  run(R"(for name in app lib; do
    mkdir -p deb-$name/DEBIAN; cp -r $name deb-$name/usr
    printf 'Package: %s\nVersion: 1\nArchitecture: amd64\nMaintainer: none\nDescription: none\n' $name >deb-$name/DEBIAN/control
    dpkg-deb -b deb-$name $name.deb
  done)");
  check_pair(".deb", "usr/bin/app");
}

TEST_CASE_METHOD(Parts, "so are RPMs") {
  run(R"(for name in app lib; do
    printf 'Name: %s\nVersion: 1\nRelease: 1\nSummary: none\nLicense: none\n%%description\n' $name >spec
    printf '%%install\ncp -r %s %%{buildroot}/usr\n%%files\n/usr/*/*\n' "$PWD/$name" >>spec
    rpmbuild -bb spec -D "_topdir $PWD/top" -D "_rpmdir $PWD" -D "_rpmfilename $name.rpm" -D '_build_id_links none' \
      -D '__spec_install_pre mkdir -p %{buildroot}'
  done)");
  check_pair(".rpm", "usr/bin/app");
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

}  // namespace
}  // namespace rootsmith::test
