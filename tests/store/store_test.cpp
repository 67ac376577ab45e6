#include "store/store.hpp"

#include <catch2/catch.hpp>

#include "store/checkout.hpp"
#include "store/transient_contents.hpp"
#include "store/upkeep.hpp"
#include "tree/folder.hpp"

namespace rootsmith::store {
namespace {

const auto some_key = sha256("key");

// Returns where the result's one file is.
fs::path record_one_file(const fs::path& root) {
  Store store(root);
  const auto blob = store.add_text("content");
  tree::Tree tree;
  tree.put("file", tree::Entry::file(blob));
  store.record_result(some_key, store.add_tree(tree));
  return store.blob_path(blob.digest);
}

TEST_CASE("verify drops a changed file with the result that holds it") {
  const TempDir root;
  const auto blob = record_one_file(root.path());
  CHECK(verify_all(root.path(), 2).empty());
  write_file(blob, "Content");
  CHECK_FALSE(verify_all(root.path(), 2).empty());
  CHECK_FALSE(Store(root.path()).find_result(some_key));
}

TEST_CASE("gc keeps what a recent result holds, and nothing else") {
  const TempDir root;
  const auto blob = record_one_file(root.path());
  Store(root.path()).add_text("held by nothing");
  collect_garbage(root.path(), std::chrono::hours(1));
  CHECK(fs::exists(blob));
  CHECK(measure(root.path()).blobs == 2);
  collect_garbage(root.path(), std::chrono::hours(0));
  CHECK(measure(root.path()).blobs == 0);
  CHECK(measure(root.path()).results == 0);
}

TEST_CASE("a program that a sandbox has had is stored once, and still serves as a plain file") {
  const TempDir root;
  record_one_file(root.path());
  {
    Store store(root.path());
    const auto blob = store.add_text("content");
    for (const unsigned mode : {0755U, 0644U}) {
      tree::Tree files;
      files.put("file", tree::Entry::file(store.add_text("content"), mode));
      const auto folder = store.scratch() / std::to_string(mode);
      check_out(store, files, folder);
      CHECK(read_file(folder / "file") == store.read_text(blob.digest));
      CHECK(fs::status(folder / "file").permissions() == fs::perms(mode));
    }
  }
  collect_garbage(root.path(), std::chrono::hours(1));
  CHECK(measure(root.path()).blobs == 2);
  CHECK(Store(root.path()).find_result(some_key));
}

TEST_CASE("a transient file reaches a folder with no copy, and shares its bytes with no other there") {
  const TempDir root;
  Store store(root / "store");
  TransientContents contents(store, root / "transient");
  tree::Tree files;
  files.put("a program", tree::Entry::file(contents.add_text("new"), 0755));
  files.put("first", tree::Entry::file(contents.add_text("new")));
  files.put("second", tree::Entry::file(contents.add_text("new")));
  files.put("stored", tree::Entry::file(store.add_text("old")));
  tree::write_folder(files, contents, root / "folder");
  CHECK(tree::read_folder(root / "folder", contents, tree::Modes::exact) == files);
  for (const auto& [path, entry] : files.entries()) {
    CHECK(fs::hard_link_count(root / "folder" / path) == (path == "first" ? 2 : 1));
    CHECK(fs::last_write_time(root / "folder" / path) == fs::last_write_time(root / "folder/stored"));
  }
}

TEST_CASE("a store of a later format is refused and left alone") {
  const TempDir root;
  const auto blob = record_one_file(root.path());
  write_file(root / "version", "99\n");
  CHECK_THROWS_WITH(Store(root.path()), Catch::Contains(root.path().string()));
  CHECK_THROWS(collect_garbage(root.path(), std::chrono::hours(0)));
  CHECK(fs::exists(blob));
}

}  // namespace
}  // namespace rootsmith::store
