#include <catch2/catch.hpp>

#include "archive/unpack.hpp"
#include "support/failures.hpp"
#include "support/programs.hpp"
#include "tree/memory_contents.hpp"

namespace rootsmith::archives {
namespace {

// `members` is Python code that fills the archive by calling add(path) or add(path, link).
std::string outcome_of_unpacking(const std::string& members) {
  const TempDir folder;
  test::shell(R"(python3 -c "$1")", folder.path(), {R"(
import tarfile
tar = tarfile.open("a.tar", "w")
def add(path, link=""):
    member = tarfile.TarInfo(path)
    if link: member.type, member.linkname = tarfile.SYMTYPE, link
    tar.addfile(member)
)" + members + "\ntar.close()"});
  tree::MemoryContents contents;
  Reader reader(folder / "a.tar");
  return test::failure_of([&] { unpack(reader, contents); });
}

TEST_CASE("a small archive cannot fill the memory with the folders above its members") {
  CHECK_THAT(outcome_of_unpacking("for i in range(300): add(f'{i}/' + 'folder/' * 500 + 'f')"),
             Catch::Contains("a.tar: its paths are too many and too deep"));
  CHECK_THAT(outcome_of_unpacking("add('l', 'a/' * 1500); add('l/m', 'b/' * 1500); add('l/m/f')"),
             Catch::Contains("longer than 4095 bytes"));
  CHECK(outcome_of_unpacking("for i in range(300): add('folder/' * 500 + str(i))") == "nothing failed");
}

}  // namespace
}  // namespace rootsmith::archives
