#include "packages/deb/alternatives.hpp"

#include <catch2/catch.hpp>

#include "tree/memory_contents.hpp"

namespace rootsmith::packages {
namespace {

// Returns "LINK>TARGET" for each link that packages with these scripts add.
Strings alternatives_from(const Strings& scripts) {
  tree::MemoryContents contents;
  tree::Tree merged;
  for (const auto* path : {"lib/a/x.so", "lib/a/x.a", "lib/b/x.so", "lib/taken.so"})
    merged.put(path, tree::Entry::file(contents.add_text("")));
  std::vector<Unpacked> unpacked;
  for (const auto& script : scripts)
    unpacked.emplace_back().tree.put("control/postinst", tree::Entry::file(contents.add_text(script)));
  deb::add_alternatives(merged, unpacked, contents);
  Strings links;
  for (const auto& [path, entry] : merged.entries()) {
    if (entry.kind == tree::Kind::link) links.push_back(path + ">" + entry.target);
  }
  return links;
}

TEST_CASE("the alternative with the highest priority gets its links, in any order") {
  const std::string low =
      "update-alternatives --install /lib/x.so x /lib/a/x.so 10 \\\n\t--slave /lib/x.a xa /lib/a/x.a\n";
  const std::string high =
      "dir=/lib\nif true; then update-alternatives --quiet --install \"$dir/x.so\" x ${dir}/b/x.so 100; fi";
  CHECK(alternatives_from({low}) == Strings{"lib/x.a>/lib/a/x.a", "lib/x.so>/lib/a/x.so"});
  CHECK(alternatives_from({low, high}) == Strings{"lib/x.so>/lib/b/x.so"});
  CHECK(alternatives_from({high, low}) == Strings{"lib/x.so>/lib/b/x.so"});
}

TEST_CASE("an alternative that cannot be read or has no place adds nothing") {
  CHECK(alternatives_from({"# update-alternatives --install /lib/x.so x /lib/a/x.so 1",
                           "update-alternatives --install /lib/$(uname).so x /lib/a/x.so 1",
                           "update-alternatives --install /lib/y.so y /lib/gone.so 1",
                           "update-alternatives --install /lib/taken.so t /lib/a/x.so 1",
                           "update-alternatives --install /../up x /lib/a/x.so 1",
                           "update-alternatives --install /lib/x.so"})
            .empty());
}

}  // namespace
}  // namespace rootsmith::packages
