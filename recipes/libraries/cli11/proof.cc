#include <CLI/CLI.hpp>

int main() {
  CLI::App program;
  int count = 0;
  program.add_option("--count", count);
  program.parse("--count 3");
  return count != 3;
}
