#include <fmt/format.h>

#include "spec_folder.hpp"

namespace rootsmith::spec {
namespace {

TEST_CASE_METHOD(SpecFolder, "unquoted versions stay text") {
  const auto spec = read(on_centos + "target: {glibc: 2.20}\nbinutils: {version: 2.40}\n");
  CHECK(spec.target->glibc == "2.20");
  CHECK(spec.sources.at("binutils").package_version == "2.40");
  CHECK(spec.document["target"]["glibc"] == "2.20");
  CHECK(spec.document["binutils"]["version"] == "2.40");
}

TEST_CASE_METHOD(SpecFolder, "a key given twice is refused") {
  check_refused(named + "name: u\n", 3, "'name' is given twice, first on line 2");
  check_refused(named + "image:\n  env: {A: 1, 'A': 2}\n", 4, "'A' is given twice");
}

TEST_CASE_METHOD(SpecFolder, "a misspelt key or word gets the nearest valid one") {
  check_refused(named + "sysrot: {}\n", 3, "unknown key 'sysrot'\n  Did you mean 'sysroot'?");
  check_refused(named + "gcc:\n  langauges+: [c]\n", 4, "in gcc\n  Did you mean 'languages'?");
  check_refused(named + "gcc:\n  languages:\n    - c\n    - Fortran\n", 6, "Did you mean 'fortran'?");
  check_refused(named + "rootfs:\n  repositories:\n    - {type: deb, suit: x}\n", 5, "Did you mean 'suite'?");
  check_refused(named + "musl: {version: 19}\n", 3, "unknown key 'musl'\n  Known: schema, name");
}

TEST_CASE_METHOD(SpecFolder, "a tab is refused as indentation, and kept in text") {
  check_refused(named + "target:\n\ttriple: arm64\n", 4, "a tab is used as indentation");
  check_refused(named + "target:\n  triple: arm64\n  \tcpu: armv8-a\n", 5, "a tab is used as indentation");
  const auto spec =
      read(named + "rootfs:\n  files:\n    - path: Makefile\n      text: |\n        a:\n        \tb\n");
  CHECK(spec.rootfs->files.at(0).text == "a:\n\tb\n");
}

TEST_CASE_METHOD(SpecFolder, "no damaged file is read as a shorter spec") {
  check_refused("", 1, "empty");
  check_refused("# only a comment\n", 1, "empty");
  check_refused("- a\n", 1, "a spec is a map");
  check_refused(",", 1, "second YAML document");
  check_refused(named + "---\nimage: {}\n", 3, "second YAML document");
  check_refused(named + "...\nimage: {}\n", 4, "second YAML document");
  check_refused("  schema: 1\nname: t\n", 2, "line this up");
  check_refused(named + "description: \"open\nimage: {}\n", 3, "a quote is never closed");
  check_refused(named + "description: 'open", 3, "a quote is never closed");
  check_refused(on_centos + "gcc:\n", 4, "gcc has no value");
  check_refused(on_centos + "gcc:", 4, "gcc has no value");
  check_refused(on_centos + "gcc:\n  # version: 1\nimage: {}\n", 4, "gcc has no value");
  check_refused(on_centos + "target: {glibc: }\n", 4, "target.glibc has no value");
  check_refused(on_centos + "target: {glibc, cpu: armv8-a}\n", 4, "target.glibc has no value");
  check_refused(on_centos + "rootfs:\n  packages:\n    -\n", 5, "empty item");
  check_refused(on_centos + "rootfs:\n  exclude:\n    - !usr/bin\n", 6, "YAML tag");
}

TEST_CASE_METHOD(SpecFolder, "a name is one plain word") {
  for (const std::string name : {"a/b", "../a", ".a", "-a", "a b", "''", "\"a\\nb\""}) {
    check_refused("schema: 1\nname: " + name + "\n", 2, "name must be");
  }
}

TEST_CASE_METHOD(SpecFolder, "a merge key adds what the map lacks") {
  const auto spec = read(named + R"(image:
  env: &base {A: base, B: base}
  labels:
    A: before
    <<: [*base, {B: second, C: second, D: second}]
    C: after
)");
  CHECK(Json(spec.image->labels) == Json{{"A", "before"}, {"B", "base"}, {"C", "after"}, {"D", "second"}});
  check_refused(named + "image:\n  <<: text\n", 4, "'<<' takes a map");
}

TEST_CASE_METHOD(SpecFolder, "a file as people save it equals the clean one") {
  const auto clean = named + R"(target:
  triple: aarch64-unknown-linux-gnu
rootfs:
  arch: arm64
  configure: false
  files:
    - path: etc/motd
      text: |
        Zoë
image:
  labels:
    owner: "Zoë"
)";
  const auto expected = read(clean);
  CHECK(expected.image->labels.at("owner") == "Zoë");
  for (const auto& text :
       Strings{replace_all(clean, "\n", "\r\n"), "\xEF\xBB\xBF" + clean, "---\n" + clean + "---\n",
               std::string(trim(clean)), replace_all(clean, "false", "No"),
               replace_all(clean, "aarch64-unknown-linux-gnu", "arm64"),
               replace_all(clean, "aarch64-unknown-linux-gnu", "aarch64-linux-gnu"),
               replace_all(clean, "arch: arm64", "arch: aarch64"), expected.document.dump()}) {
    INFO(text);
    CHECK(read(text).document == expected.document);
  }
}

TEST_CASE_METHOD(SpecFolder, "bytes that are not plain text are named") {
  check_refused(named + "description: Zo\xEB\n", 3, "not UTF-8");
  check_refused(named + "description: \"a\\0b\"\n", 3, "not UTF-8");
  check_refused("schema: 1\nname:\u00a0t\nimage: {}\n", 2, "no-break space");
}

TEST_CASE_METHOD(SpecFolder, "size, nesting and aliases are bounded") {
  std::string laughs = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
  std::string tower = "a0: &a0 []\n";
  for (int i = 1; i < 40; ++i) {
    laughs += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
    tower += fmt::format("a{0}: &a{0} [*a{1}]\n", i, i - 1);
  }
  check_refused(laughs, 5, "aliases expanded");
  check_refused(tower, 33, "nested over 32 deep");
  check_refused("a: &a " + std::string(100'000, 'x') + "\nb: [" + join(Strings(50, "*a"), ", ") + "]\n", 2,
                "aliases expanded");
  check_refused("a: &a [*a]\n", 1, "inside its own anchor");
  check_refused("a: " + std::string(5000, '['), 1, "nested over 32 deep");
  check_refused(named + std::string(250'000, '#'), 1, "over 250.0 kB");
}

TEST_CASE_METHOD(SpecFolder, "a configure flag is kept as typed") {
  const auto spec = read(on_centos + R"yaml(gcc:
  configure:
    - --with-pkgversion=a "b" 'c' $(touch x) `y`
    - "LDFLAGS=-Wl,-z,now  -s"
)yaml");
  CHECK(spec.compilers.at(0).tool.settings.words("CONFIGURE", {}) ==
        Strings{"--with-pkgversion=a \"b\" 'c' $(touch x) `y`", "LDFLAGS=-Wl,-z,now  -s"});
  check_refused(on_centos + "gcc: {configure: [--with-x=a,b]}\n", 4, "in quotes if it holds a comma");
  check_refused(on_centos + "gcc: {configure: --a --b}\n", 4, "must be a list");
}

}  // namespace
}  // namespace rootsmith::spec
