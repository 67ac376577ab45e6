#include "manual.hpp"

#include <fmt/format.h>

#include <catch2/catch.hpp>
#include <fstream>

#include "base/pattern.hpp"
#include "support/programs.hpp"

namespace rootsmith::test {

std::string block_of(const std::string& page, const std::string& heading, const std::string& language) {
  const auto text = read_file(ROOTSMITH_SOURCE_DIR "/docs/" + page);
  const auto fence = text.find("```" + language + "\n", text.find("\n" + heading + "\n"));
  REQUIRE(fence != text.npos);
  const auto start = text.find('\n', fence) + 1;
  return text.substr(start, text.find("```", start) - start);
}

std::string script_of(const std::string& page) {
  static const Pattern next_block("```([a-z]+)\n([^`]*)```(.*)");
  static const Pattern file_name("^(#|//) ([^ \n]+)\n");
  std::string script;
  for (auto block = next_block.groups(read_file(ROOTSMITH_SOURCE_DIR "/docs/" + page)); !block.empty();
       block = next_block.groups(block[3])) {
    if (block[1] == "sh") {
      script += block[2];
    } else {
      const auto name = file_name.groups(block[2]);
      REQUIRE(!name.empty());
      script += fmt::format("mkdir -p \"$(dirname {0})\"; cat >{0} <<'END'\n{1}END\n", name[2], block[2]);
    }
  }
  REQUIRE(!script.empty());
  return script;
}

void proves(const std::string& subject, const std::string& item) {
  if (const auto file = environment("ROOTSMITH_TEST_FACTS"))
    std::ofstream(*file, std::ios::app) << subject << ": " << item << "\n";
}

}  // namespace rootsmith::test
