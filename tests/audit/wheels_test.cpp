#include "audit/workshop.hpp"

namespace rootsmith::test {
namespace {

struct Wheels : Workshop {
  Wheels() {
    // `link OUT ARGUMENT...` makes a library with no libc. stub.so stands for a glibc 2.34.
    write("tools", R"(link() { mkdir -p $(dirname $1); gcc -shared -fPIC -nostdlib -Wl,--no-as-needed -o "$@";
  })");
    run(R"(source tools; echo 'int f(void) { return 0; }' >old.c; echo 'int f(void); int g(void) { return f(); }' >new.c
      echo 'GLIBC_2.34 { f; };' >map; link stub.so old.c -Wl,-soname,libc.so.6,--version-script=map
      link old/pkg/ext.so old.c; link new/pkg/ext.so new.c stub.so
      mkdir -p arm/pkg; clang --target=aarch64-linux-gnu -c old.c; aarch64-linux-gnu-ld -shared old.o -o arm/pkg/ext.so)");
  }

  std::string pack(const std::string& files, const std::string& tags,
                   const std::string& project = "a") const {
    auto name = "dist/" + project + "-1-" + tags + ".whl";
    run(R"(mkdir -p dist; cd $1; zip -qry "../$2" .)", {files, name});
    return name;
  }

  audit::Report survey(const std::string& name) const {
    audit::Policy policy{.surveys = true};
    for (const auto& system : target::Systems::shipped().all()) policy.systems.push_back({system});
    return audit(name, policy);
  }

  std::string tagged(const std::string& files, const std::string& platforms) const {
    return findings(audit(pack(files, "py3-none-" + platforms), audit::Policy()));
  }
};

TEST_CASE_METHOD(Wheels, "a wheel is judged by each tag in its name") {
  for (const auto* tag : {"manylinux1_x86_64", "manylinux_2_17_x86_64.manylinux2014_x86_64", "linux_x86_64",
                          "manylinux_2_3_x86_64", "musllinux_1_2_x86_64"}) {
    CAPTURE(tag);
    CHECK(tagged("old", tag) == passes);
  }
  for (const auto* tag : {"manylinux_2_34_x86_64", "manylinux_2_99_x86_64", "linux_x86_64"})
    CHECK(tagged("new", tag) == passes);
  for (const auto* tag :
       {"manylinux2014_x86_64", "manylinux_2_33_x86_64", "manylinux_2_34_x86_64.manylinux1_x86_64",
        "linux_x86_64.manylinux_2_17_x86_64.manylinux_2_28_x86_64"}) {
    CAPTURE(tag);
    CHECK(tagged("new", tag) == "glibc GLIBC_2.34");
  }
  CHECK(tagged("new", "musllinux_1_2_x86_64") == "libc libc.so.6");
  CHECK(notes(audit(pack("old", "py3-none-linux_mips"), audit::Policy())) == "package linux_mips");
}

TEST_CASE_METHOD(Wheels, "a wheel's files are for the machine in its name") {
  for (const auto* tag : {"manylinux2014_aarch64", "manylinux1_i686", "musllinux_1_1_armv7l", "linux_ppc64le",
                          "any", "macosx_11_0_x86_64", "manylinux1_x86_64.manylinux2014_aarch64"}) {
    CAPTURE(tag);
    CHECK(tagged("old", tag) == "machine x86_64");
  }
  run("cp -r old both; cp arm/pkg/ext.so both/pkg/arm.so");
  CHECK(tagged("both", "manylinux1_x86_64") == "machine aarch64");
  CHECK(tagged("both", "manylinux1_x86_64.manylinux2014_aarch64") == passes);
  run("mkdir old/a-1.dist-info; echo 'Tag: py3-none-linux_aarch64' >old/a-1.dist-info/WHEEL; mv $1 "
      "renamed.whl",
      {pack("old", "py3-none-any")});
  run("cd old; zip -qr ../renamed.whl .");
  CHECK(findings(audit("renamed.whl", audit::Policy())) == "machine x86_64");
}

TEST_CASE_METHOD(Wheels, "a wrong tag fails once, with any options, and leaves the table of systems true") {
  const auto wheel = pack("new", "py3-none-manylinux_2_17_x86_64");
  const auto on = [&](const std::string& system, const std::string& path) {
    return findings(audit(path, {.systems = {{target::Systems::shipped().at(system)}}}));
  };
  CHECK(on("rhel9", wheel) == "glibc GLIBC_2.34");
  CHECK(on("manylinux2014", wheel) == "glibc GLIBC_2.34");
  CHECK(findings(audit("dist", "x86_64", "2.36")) == "glibc GLIBC_2.34");
  const auto report = survey("dist");
  CHECK_FALSE(report.passed());
  CHECK_THAT(report.text(), Catch::Contains("the tag manylinux_2_17_x86_64 has 2.17") &&
                                Catch::Contains("and manylinux_2_34"));
  CHECK(on("rhel7", pack("old", "py3-none-manylinux_2_28_x86_64")) == "package manylinux_2_28_x86_64");
  CHECK(survey(pack("old", "py3-none-manylinux_2_99_x86_64")).passed());
}

TEST_CASE_METHOD(Wheels, "a wheel is laid out as pip installs it") {
  run(R"(source tools; link w/a.libs/libf.so old.c -Wl,-soname,libf.so; link w/a-1.data/data/lib/libd.so old.c -Wl,-soname,libd.so
    link w/a-1.data/platlib/pkg/one.so new.c w/a.libs/libf.so -Wl,-rpath,'$ORIGIN/../a.libs'
    link w/a-1.data/purelib/two.so new.c w/a-1.data/data/lib/libd.so -Wl,-rpath,'$ORIGIN/../..'
    link w/a-1.data/scripts/three new.c w/a.libs/libf.so w/a-1.data/data/lib/libd.so \
      -Wl,-rpath,'$ORIGIN/../lib:$ORIGIN/../lib/python3.12/site-packages/a.libs')");
  CHECK(findings(survey(pack("w", "cp312-cp312-manylinux1_x86_64"))) == passes);
  CHECK(findings(survey(pack("w", "cp311-cp311-manylinux1_x86_64"))) == "library libf.so");

  // This run path reaches the library inside the archive, but not once the wheel is installed.
  run(R"(source tools; rm w/a-1.data/scripts/three
    link w/a-1.data/platlib/pkg/one.so new.c w/a.libs/libf.so -Wl,-rpath,'$ORIGIN/../../../a.libs')");
  const auto report = survey(pack("w", "py3-none-linux_x86_64"));
  CHECK(findings(report) == "library libf.so");
  CHECK_THAT(report.text(), Catch::Contains(".whl:a-1.data/platlib/pkg/one.so: shared library"));

  run("mkdir w/a-1.data/other; touch w/a-1.data/other/file");
  CHECK_THAT(survey(pack("w", "py2-none-any")).text(),
             Catch::Contains("pip has no place for a-1.data/other/file"));
}

TEST_CASE_METHOD(Wheels, "a wheel has no links, and gets no library from another build of its project") {
  run(R"(source tools; link w/libf.so.1.0 old.c -Wl,-soname,libf.so.1; link w/ext.so new.c w/libf.so.1.0 -Wl,-rpath,'$ORIGIN'
    ln -s libf.so.1.0 w/libf.so.1; mkdir lib ext; cp w/libf.so.1 lib; cp w/ext.so ext)");
  CHECK_THAT(survey(pack("w", "py3-none-linux_x86_64")).text(),
             Catch::Contains("libf.so.1 is no shared library"));
  run("rm -r dist");
  pack("ext", "cp311-cp311-manylinux1_x86_64");
  pack("lib", "cp312-cp312-manylinux1_x86_64");
  CHECK(findings(survey("dist")) == "library libf.so.1");
  pack("lib", "py3-none-manylinux1_x86_64", "other");
  CHECK(findings(survey("dist")) == passes);
}

}  // namespace
}  // namespace rootsmith::test
