#include "tree/tree.hpp"

#include <catch2/catch.hpp>
#include <random>

#include "support/programs.hpp"
#include "tree/difference.hpp"
#include "tree/folder.hpp"
#include "tree/memory_contents.hpp"
#include "tree/path.hpp"

namespace rootsmith::tree {
namespace {

TEST_CASE("a file put through a link to a folder lands behind it, and the link stays") {
  Tree tree;
  tree.put("usr/lib", Entry::directory());
  tree.put("lib", Entry::link("usr/lib"));
  tree.put("./lib/", Entry::directory());
  CHECK(tree.put("./lib/x.so", Entry::file({})) == "usr/lib/x.so");
  CHECK(tree.find("lib")->kind == Kind::link);
}

TEST_CASE("no path leaves a tree") {
  Tree tree;
  tree.put("up", Entry::link("../.."));
  tree.put("loop", Entry::link("loop"));
  const auto* path = GENERATE("../x", "up/x", "loop/x");
  CHECK_THROWS_WITH(tree.put(path, Entry::file({})), Catch::Contains(path));
}

TEST_CASE("patterns stay within a name unless they have **") {
  CHECK(Patterns({"usr/*/doc"}).match("usr/share/doc/a/b"));
  CHECK_FALSE(Patterns({"usr/*"}).match("usr"));
  CHECK_FALSE(Patterns({"*.a"}).match("lib/x.a"));
  CHECK(Patterns({"**/*.a"}).match("usr/lib/x.a"));
  CHECK_FALSE(Patterns({"doc/**"}).match("doc"));
  const Patterns repeated({join(Strings(500, "**"), "/") + "/x"});
  CHECK(repeated.match("a/b/c/d/e/f/g/h/x"));
  CHECK_FALSE(repeated.match("a/b/c/d/e/f/g/h/y"));
}

TEST_CASE("any tree comes back from its serial form and from a folder") {
  std::mt19937 random(GENERATE(range(0U, 10U)));
  const Strings names{"a", "a b", "a\nb", "Főtanúsítvány", "\xff", "-", "a.b"};
  const auto name = [&] { return names[random() % names.size()]; };
  MemoryContents contents;
  Tree tree;
  for (int i = 0; i < 30; ++i) {
    const auto folder = name() + "/" + name();
    tree.put(folder + "/file" + name(),
             Entry::file(contents.add_text(name()), random() % 2 == 0 ? 0755 : 0644));
    tree.put(folder + "/link" + name(), Entry::link(name()));
  }
  CHECK(Tree::parse(tree.serialize()) == tree);

  const TempDir folder;
  write_folder(tree, contents, folder / "tree");
  test::shell("chmod -R g+w tree", folder.path());
  CHECK(read_folder(folder / "tree", contents) == tree);
}

TEST_CASE("a difference in content is told from one in metadata") {
  MemoryContents contents;
  Tree before;
  for (const auto* path : {"a", "b", "c"}) before.put(path, Entry::file(contents.add_text("1")));
  Tree after;
  after.put("a", Entry::file(contents.add_text("2")));
  after.put("b", Entry::file(contents.add_text("1"), 0755));
  after.put("d", Entry::directory());
  using enum Difference::Change;
  CHECK(differences(before, after) ==
        std::vector<Difference>{{"a", content}, {"b", metadata}, {"c", removed}, {"d", added}});
}

}  // namespace
}  // namespace rootsmith::tree
