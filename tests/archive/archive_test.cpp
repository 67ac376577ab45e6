#include <catch2/catch.hpp>
#include <random>

#include "archive/compress.hpp"
#include "archive/tar_writer.hpp"
#include "archive/unpack.hpp"
#include "support/programs.hpp"
#include "tree/memory_contents.hpp"

namespace rootsmith::archives {
namespace {

using tree::Entry;

TEST_CASE("GNU tar reads names, owners, modes and times as the tree has them") {
  tree::MemoryContents contents;
  tree::Tree tree;
  tree.put("Főtanúsítvány.crt",
           {.kind = tree::Kind::file, .mode = 02755, .gid = 42, .content = contents.add_text("x")});
  tree.put(std::string(200, 'n'), Entry::link(std::string(150, 't')));
  const TempDir folder;
  write_file(folder / "a.tar", collect([&](const Sink& sink) { write_tar(tree, contents, sink); }));

  CHECK(test::shell("LC_ALL=C.UTF-8 tar --utc -tvf a.tar | tr -s ' '", folder.path()) ==
        "-rwxr-sr-x 0/42 1 2000-01-01 00:00 Főtanúsítvány.crt\nlrwxrwxrwx 0/0 0 2000-01-01 00:00 " +
            std::string(200, 'n') + " -> " + std::string(150, 't') + "\n");
  Reader reader(folder / "a.tar");
  CHECK(unpack(reader, contents) == tree);
}

TEST_CASE("compressed bytes depend on neither threads nor time, and the usual tools read them") {
  const auto [kind, tool] =
      GENERATE(std::pair(Compression::gzip, "gzip"), std::pair(Compression::zstd, "zstd"));
  const std::size_t size = GENERATE(0, 5'000'000);
  std::mt19937 random(1);
  std::string data;
  while (data.size() < size) data += std::string(random() % 200, static_cast<char>(random()));
  const auto packed = [&, how = kind](unsigned threads) {
    return collect([&](const Sink& out) {
      compress(
          how, threads, [&](const Sink& in) { in(data); }, out);
    });
  };
  const auto bytes = packed(1);
  CHECK(sha256(bytes) == sha256(packed(3)));
  if (kind == Compression::gzip) CHECK(bytes.substr(4, 4) == std::string(4, '\0'));
  CHECK(sha256(run_process({.arguments = {tool, "-d"}}, bytes).out) == sha256(data));
}

TEST_CASE("a wide window finds far repeats, and gives the same bytes with any threads") {
  std::mt19937 random(1);
  std::string program(8'000'000, '\0');
  std::ranges::generate(program, random);
  Hasher whole;
  // The input is several times the size of the compressor's window, and each copy differs a little.
  const Producer copies = [&](const Sink& in) {
    for (std::size_t copy = 0; copy < 20; ++copy) {
      auto changed = program;
      for (auto at = copy * 1000; at < changed.size(); at += 50'021) ++changed[at];
      in(changed);
    }
  };
  const auto packed = [&](unsigned threads) {
    return collect(
        [&](const Sink& out) { compress(Compression::zstd, threads, copies, out, {.window_log = 26}); });
  };
  const auto bytes = packed(1);
  CHECK(bytes.size() < 2 * program.size());
  CHECK(sha256(bytes) == sha256(packed(8)));
  copies([&](std::string_view piece) { whole.update(piece); });
  const auto read = run_process({.arguments = {"sh", "-c", "zstd -d | sha256sum"}}, bytes);
  CHECK(read.out == whole.finish().hex() + "  -\n");
}

TEST_CASE("an archive that is cut short is an error that names it") {
  const TempDir folder;
  test::shell("seq 100000 >file; tar czf a.tar.gz file; truncate -s 50000 a.tar.gz", folder.path());
  tree::MemoryContents contents;
  Reader reader(folder / "a.tar.gz");
  CHECK_THROWS_WITH(unpack(reader, contents), Catch::Contains("a.tar.gz"));
}

TEST_CASE("an archive past a limit is refused before it is unpacked") {
  const auto [script, cause] = GENERATE(table<std::string, std::string>({
      {"truncate -s 65G file; tar --sparse -cf a.tar file", "a.tar: it expands to more than 64 GiB"},
      {"touch file; tar -cf a.tar --transform \"s,^,$(printf 'a/%.0s' {1..3000}),\" file",
       "longer than 4095 bytes"},
  }));
  const TempDir folder;
  test::shell(script, folder.path());
  tree::MemoryContents contents;
  Reader reader(folder / "a.tar");
  CHECK_THROWS_WITH(unpack(reader, contents), Catch::Contains(cause));
}

}  // namespace
}  // namespace rootsmith::archives
