# shellcheck shell=bash
# std::filesystem and file streams work with no more libraries, and beyond 4 GiB.
cat >main.cc <<'END'
#include "twin.h"
#include <filesystem>
#include <fstream>
namespace fs = std::filesystem;
int main() {
  fs::create_directories("top/inner");
  std::ofstream("top/inner/file") << "five!";
  fs::copy_file("top/inner/file", "top/copy");
  fs::create_symlink("inner/file", "top/link");
  say("size of the copy: %d", int(fs::file_size("top/copy")));
  holds("canonical", fs::canonical("top/link") == fs::current_path() / "top/inner/file");
  say("entries: %d", int(std::distance(fs::recursive_directory_iterator("top"), {})));
  auto earlier = fs::last_write_time("top/copy") - std::chrono::hours(1);
  fs::last_write_time("top/copy", earlier);
  holds("time", fs::last_write_time("top/copy") == earlier);
  holds("error", throws(fs::filesystem_error, (void)fs::file_size("missing")));

  std::error_code error;
  fs::resize_file("top/copy", 5LL << 30, error);
  holds("large file", fs::file_size("top/copy", error) == 5LL << 30);
  holds("large stream", std::ifstream("top/copy", std::ios::ate).tellg() == 5LL << 30);
  say("removed: %d", int(fs::remove_all("top")));
}
END
build_and_run "$CXX" -std=c++17 main.cc
