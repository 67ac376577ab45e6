#include "packages/install.hpp"

#include <catch2/catch.hpp>

#include "packages/deb/repack.hpp"
#include "packages/resolving.hpp"
#include "support/failures.hpp"
#include "support/programs.hpp"
#include "support/repositories.hpp"
#include "tree/folder.hpp"
#include "tree/memory_contents.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

struct Installing {
  packages::Unpacked unpack(const fs::path& file, const std::function<bool(const std::string&)>& keep = {}) {
    const auto package = packages::package_from_file_name({.url = file});
    return {package, packages::unpack(package, {file}, contents, keep)};
  }

  packages::Unpacked deb(const Deb& description) { return unpack(make_deb(description, folder.path())); }

  // Merges the packages, and checks that their order makes no difference.
  Files merge(const std::vector<packages::Unpacked>& all, const std::string& prefix = "/") {
    const auto merged = packages::merge(all, contents, prefix);
    CHECK(packages::merge({all.rbegin(), all.rend()}, contents, prefix) == merged);
    return files_of(merged);
  }

  Files files_of(const tree::Tree& tree) const {
    Files files;
    for (const auto& [path, entry] : tree.entries()) {
      if (entry.kind == tree::Kind::file) files[path] = contents.read_text(entry.content.digest);
      if (entry.kind == tree::Kind::link) files[path] = "-> " + entry.target;
    }
    return files;
  }

  TempDir folder;
  tree::MemoryContents contents;
};

const Files shipped{{"usr/lib/a", "shared"},       {"usr/lib/b", "=> usr/lib/a"},
                    {"usr/lib/c", "=> usr/lib/a"}, {"usr/lib/empty", ""},
                    {"usr/lib/link", "-> /lib/x"}, {"usr/share/Főtanúsítvány.crt", "text"}};
const Files installed{{"usr/lib/a", "shared"},       {"usr/lib/b", "shared"},
                      {"usr/lib/c", "shared"},       {"usr/lib/empty", ""},
                      {"usr/lib/link", "-> /lib/x"}, {"usr/share/Főtanúsítvány.crt", "text"}};

TEST_CASE_METHOD(Installing, "a .deb gives the same tree with any compression") {
  const auto plain = deb({.name = "a", .files = shipped, .compression = "none"});
  CHECK(merge({plain}) == installed);
  for (const auto* compression : {"gzip", "xz", "zstd"}) {
    CHECK(deb({.name = "a", .files = shipped, .compression = compression}).tree == plain.tree);
  }
  // dpkg no longer writes these two, which old archives hold.
  for (const auto* compressor : {"bzip2", "lzma"}) {
    const TempDir work;
    shell(R"(ar x "$1"; "$2" data.tar; ar rc a_1_all.deb debian-binary control.tar data.tar.*)", work.path(),
          {make_deb({.name = "a", .files = shipped, .compression = "none"}, folder.path()), compressor});
    CHECK(unpack(work / "a_1_all.deb").tree == plain.tree);
  }
}

TEST_CASE_METHOD(Installing,
                 "an RPM gives what rpm2cpio does with any payload, and each hard link has the content") {
  const std::string payload =
      GENERATE("w.ufdio", "w1.gzdio", "w1.bzdio", "w1.xzdio", "w1.lzdio", "w1.zstdio");
  const auto file = make_rpm({.name = "a", .files = shipped, .payload = payload}, folder.path());
  shell(R"(mkdir cpio; rpm2cpio "$1" | cpio -id -D cpio)", folder.path(), {file});
  CHECK(files_of(tree::read_folder(folder / "cpio", contents)) == installed);
  CHECK(merge({unpack(file)}) == installed);
}

TEST_CASE_METHOD(Installing, "a hard link keeps its content when its other names are left out") {
  for (const auto& file : {make_deb({.name = "a", .files = shipped}, folder.path()),
                           make_rpm({.name = "a", .files = shipped}, folder.path())}) {
    for (const std::string name : {"usr/lib/a", "usr/lib/c"}) {
      CHECK(merge({unpack(file, [&](const std::string& path) { return path == name; })}).at(name) ==
            "shared");
    }
  }
}

TEST_CASE_METHOD(Installing, "a package that is cut short is refused by name") {
  for (const auto& file : {make_deb({.name = "a", .files = shipped}, folder.path()),
                           make_rpm({.name = "a", .files = shipped}, folder.path()),
                           add_to_channel({.name = "a", .files = shipped}, folder.path())}) {
    fs::resize_file(file, file.extension() == ".conda" ? 300 : fs::file_size(file) - 100);
    CHECK_THAT(failure_of([&] { unpack(file); }), Catch::StartsWith(file.filename().string() + ": "));
  }
}

TEST_CASE_METHOD(Installing, "a member that would land outside the tree is refused by name") {
  const auto [script, name] = GENERATE(table<std::string, std::string>({
      {"tar -cPf data.tar --transform 's,^x,../x,' x", "../x"},
      {"tar -cPf data.tar --transform 's,^x,usr/../../x,' x", "usr/../../x"},
      {"ln -s .. up; tar -cf data.tar --transform 's,^x,up/x,' up x", "up/x"},
      {"ln x y; tar -cPf data.tar --transform 's,^x,../x,RSh' x y", "../x"},
  }));
  make_deb({.name = "a", .compression = "none"}, folder / "work");
  shell("echo text >x; " + script + "; ar r a_1_all.deb data.tar", folder / "work");
  CHECK_THAT(failure_of([&] { unpack(folder / "work/a_1_all.deb"); }),
             Contains("a_1_all.deb") && Contains("'" + name + "'"));
  CHECK_FALSE(fs::exists(folder / "x"));
}

TEST_CASE_METHOD(Installing, "no package writes through another's link out of the tree") {
  const auto writer = deb({.name = "writer", .files = {{"door/x", "text"}}});
  const auto relative = deb({.name = "relative", .files = {{"door", "-> ../outside"}}});
  CHECK_THAT(failure_of([&] { merge({relative, writer}); }), Contains("writer ships the folder 'door'"));
  CHECK(merge({deb({.name = "absolute", .files = {{"door", "-> /etc"}}}), writer}) ==
        Files{{"door", "-> /etc"}, {"etc/x", "text"}});
}

TEST_CASE_METHOD(Installing, "lib stays a link to usr/lib, and files land behind it") {
  const auto base = deb({.name = "base", .files = {{"lib", "-> usr/lib"}, {"usr/lib", "/"}}});
  const auto library =
      deb({.name = GENERATE("a", "z"),
           .files = {{"lib/x.so", "x"}, {"lib/y.so", "-> /usr/lib/y.so"}, {"usr/lib/y.so", "y"}}});
  CHECK(merge({base, library}) == Files{{"lib", "-> usr/lib"}, {"usr/lib/x.so", "x"}, {"usr/lib/y.so", "y"}});
}

TEST_CASE_METHOD(Installing, "where two packages ship one path, Replaces decides") {
  const auto old = deb({.name = "old", .files = {{"usr/x", "old"}}, .version = "2"});
  const auto beside_old = [&](const std::string& field, const std::string& text) {
    return merge({old, deb({"rival", {field}, {{"usr/x", text}}})}).at("usr/x");
  };
  CHECK(beside_old("Replaces: old", "new") == "new");
  CHECK(beside_old("Replaces: other, old (<< 2.1)", "new") == "new");
  CHECK(beside_old("Replaces: other", "old") == "old");
  for (const auto* field : {"Replaces: older", "Replaces: old (<< 2)"}) {
    CHECK_THAT(failure_of([&] { beside_old(field, "new"); }), Contains("old and rival both ship 'usr/x'"));
  }
}

TEST_CASE_METHOD(Installing,
                 "a cross package is laid out as a native one only where it stands in for its port") {
  const Files files{{"usr/s390x-linux-gnu/include/stdio.h", "header"},
                    {"usr/s390x-linux-gnu/lib/libc.so", "GROUP ( /usr/s390x-linux-gnu/lib/libc.so.6 )"}};
  auto cross = deb({.name = "libc6-dev-s390x-cross", .files = files});
  CHECK(merge({cross}) == files);
  cross.package.architecture = "s390x";
  CHECK(merge({cross}) ==
        Files{{"usr/include/stdio.h", "header"}, {"usr/lib/libc.so", "GROUP ( /usr/lib/libc.so.6 )"}});
}

TEST_CASE_METHOD(Installing, "dpkg installs a repacked package, with long names and each program apart") {
  const auto long_name = "opt/" + std::string(200, 'x') + "é";
  const auto original = make_deb({.name = "a", .files = {{long_name, "text"}}}, folder.path());
  auto package = unpack(original).tree;
  for (const auto* path : {"data/opt/one", "data/opt/two"})
    package.put(path, tree::Entry::file(contents.add_text(std::string(20000, 'x')), 0755));
  package.put("data/opt/link", tree::Entry::link("/" + long_name));
  write_file(folder / "plain.deb",
             collect([&](const Sink& sink) { packages::deb::repack(package, contents, true, sink); }));
  CHECK(
      shell(
          R"(mkdir root; PATH=$PATH:/usr/sbin:/sbin dpkg --root=root --force-not-root --log=log --install plain.deb >&2
    dpkg-query --root=root --listfiles a; cd root/opt; readlink link; stat -c '%h %a' one two; cat x*)",
          folder.path()) ==
      "/.\n/opt\n/opt/one\n/opt/two\n/" + long_name + "\n/opt/link\n/" + long_name + "\n1 755\n1 755\ntext");

  // dpkg 1.16 needs the members in this form.
  CHECK(shell("ar t plain.deb", folder.path()) == "debian-binary\ncontrol.tar.gz\ndata.tar\n");

  CHECK(packages::deb::can_repack(package));
  package.put("data/var/mail", {.gid = 8});
  CHECK_FALSE(packages::deb::can_repack(package));
}

TEST_CASE_METHOD(Installing, "both kinds of conda package get the prefix in place of their placeholder") {
  using namespace std::string_literals;
  const Files files{{"bin/script", "/build/place/bin"},
                    {"bin/program", "/build/place/lib\0next"s},
                    {"info/paths.json", R"({"paths": [
                       {"_path": "bin/script", "prefix_placeholder": "/build/place", "file_mode": "text"},
                       {"_path": "bin/program", "prefix_placeholder": "/build/place", "file_mode": "binary"}]})"}};
  const auto package = unpack(add_to_channel(
      {.name = "a", .files = files, .extension = GENERATE(".conda", ".tar.bz2")}, folder.path()));
  CHECK(merge({package}, "/opt/tools") ==
        Files{{"bin/script", "/opt/tools/bin"}, {"bin/program", "/opt/tools/lib\0\0\0next"s}});
  CHECK_THAT(failure_of([&] { merge({package}, "/a/much/longer/place"); }),
             Contains("bin/program has room for"));
}

TEST_CASE_METHOD(Installing, "a conda placeholder with a zero byte is refused") {
  using namespace std::string_literals;
  const Files files{{"program", "\0/build/place"s}, {"info/has_prefix", "\0/build/place binary program"s}};
  CHECK_THAT(
      failure_of([&] { merge({unpack(add_to_channel({.name = "a", .files = files}, folder.path()))}); }),
      Contains("the placeholder for program is damaged"));
}

TEST_CASE_METHOD(Installing, "a conda package with a damaged list of paths is refused by name") {
  const std::string paths = GENERATE("{", "[]", R"({"paths": [{"_path": 1, "prefix_placeholder": "/a"}]})");
  const auto package =
      unpack(add_to_channel({.name = "a", .files = {{"info/paths.json", paths}}}, folder.path()));
  CHECK(failure_of([&] { merge({package}); }) == "a: its info/paths.json is damaged");
}

}  // namespace
}  // namespace rootsmith::test
