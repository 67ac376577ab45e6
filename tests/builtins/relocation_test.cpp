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

TEST_CASE("CMake's package files name the system's files under the sysroot, and nothing else changes") {
  tree::MemoryContents contents;
  tree::Tree sysroot;
  for (const auto* path : {"usr/lib/libz.so", "usr/include/z.h", "lib/libc.so.6"})
    sysroot.put(path, Entry::file(contents.add_text("")));
  const auto relocated = [&](const std::string& text) {
    sysroot.put("usr/z.cmake", Entry::file(contents.add_text(text)));
    relocate_cmake_files(sysroot, contents);
    return replace_all(contents.read_text(sysroot.find("usr/z.cmake")->content.digest), "${CMAKE_SYSROOT}",
                       "ROOT");
  };
  CHECK(relocated(R"(set(A "/usr" /usr/include "/usr/lib/libz.so;/usr/lib/${B}"))") ==
        R"(set(A "ROOT/usr" ROOT/usr/include "ROOT/usr/lib/libz.so;ROOT/usr/lib/${B}"))");
  const auto* others = R"(set(A "/" "/lib" "${B}/usr/lib" "/usr/bin/python3" "http://usr/lib"))";
  CHECK(relocated(others) == others);
}

}  // namespace
}  // namespace rootsmith::builtins
