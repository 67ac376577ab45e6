#include "builtins/relocation.hpp"

#include <catch2/catch.hpp>

#include "tree/memory_contents.hpp"

namespace rootsmith::builtins {
namespace {

using tree::Entry;

TEST_CASE("absolute links become relative, and those that lead nowhere are dropped") {
  tree::MemoryContents contents;
  tree::Tree sysroot;
  sysroot.put("lib/T/libdl.so.2", Entry::file(contents.add_text("")));
  sysroot.put("usr/lib/T/libdl.so", Entry::link("/lib/T/libdl.so.2"));
  sysroot.put("usr/lib/T/dangles.so", Entry::link("/lib/T/gone.so"));
  sysroot.put("usr/leaves", Entry::link("../../lib"));

  const auto relocated = relocate_sysroot(sysroot, contents);
  CHECK(relocated.tree.find("usr/lib/T/libdl.so")->target == "../../../lib/T/libdl.so.2");
  CHECK(relocated.dropped_links ==
        Strings{"usr/leaves -> ../../lib", "usr/lib/T/dangles.so -> /lib/T/gone.so"});
  CHECK(relocated.tree.find("usr/leaves") == nullptr);
}

TEST_CASE("linker scripts and pkg-config files name their files from where they are") {
  tree::MemoryContents contents;
  tree::Tree sysroot;
  sysroot.put("lib/libc.so.6", Entry::file(contents.add_text("")));
  sysroot.put("usr/lib/libc.so", Entry::file(contents.add_text("/* script */ GROUP ( /lib/libc.so.6 )")));
  sysroot.put("usr/lib/pkgconfig/z.pc", Entry::file(contents.add_text("prefix=/usr\nURL: http://z/\n")));
  auto relocated = relocate_sysroot(sysroot, contents).tree;
  relocate_pkg_config(relocated, contents);

  const auto text = [&](const char* path) {
    return contents.read_text(relocated.find(path)->content.digest);
  };
  CHECK(text("usr/lib/libc.so") == "/* script */ GROUP ( ../../lib/libc.so.6 )");
  CHECK(text("usr/lib/pkgconfig/z.pc") == "prefix=${pcfiledir}/../../../usr\nURL: http://z/\n");
}

}  // namespace
}  // namespace rootsmith::builtins
