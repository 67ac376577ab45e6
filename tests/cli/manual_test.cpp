#include <catch2/catch.hpp>
#include <set>

#include "base/pattern.hpp"
#include "cli/commands.hpp"
#include "support/programs.hpp"

namespace rootsmith::cli {
namespace {

using Words = std::set<std::string>;

Words printed_by(const std::string& script, const Strings& arguments = {}) {
  const auto lines = split(test::shell(script, ROOTSMITH_SOURCE_DIR, arguments), '\n');
  return {lines.begin(), lines.end()};
}

Words flags_in_help(const std::string& command) {
  return printed_by(R"("$1" $2 --help | grep -oP '^  (-\w,)?\K--[\w-]+' | grep -vxe --help || true)",
                    {ROOTSMITH_PROGRAM, command});
}

TEST_CASE("the reference has each command's flags, and no others") {
  // A row of a table of flags names them in its first cell, and their commands in the second.
  std::map<std::string, Words> documented;
  std::string section;
  for (const auto& line : split(read_file(ROOTSMITH_SOURCE_DIR "/docs/commands.md"), '\n')) {
    if (line.starts_with("#")) section = split(line, ' ').back();
    if (!line.starts_with("| `-")) continue;
    const auto cells = split(line, '|');
    const auto takers = cells.size() == 3 ? split(replace_all(cells[1], ",", ""), ' ') : Strings{section};
    for (const auto& word : split(replace_all(cells[0], "`", " "), ' ')) {
      for (const auto& command : word.starts_with("--") ? takers : Strings())
        documented[command].insert(word);
    }
  }
  std::map<std::string, Words> real{{"all", flags_in_help("")}};
  for (const auto& info : commands()) real[info.name] = flags_in_help(info.name);
  for (const auto& [command, flags] : real) {
    CAPTURE(command);
    CHECK(documented[command] == flags);
  }
  CHECK(documented.size() == real.size());
}

TEST_CASE("the completion offers each command's flags") {
  for (const auto& info : commands()) {
    auto flags = flags_in_help(info.name);
    flags.merge(flags_in_help(""));
    flags.insert("--help");
    CHECK(printed_by(R"(source completions/rootsmith; COMP_WORDS=("$1" "$2" --) COMP_CWORD=2
      _rootsmith "$1" --; printf '%s\n' "${COMPREPLY[@]}")",
                     {ROOTSMITH_PROGRAM, info.name}) == flags);
  }
}

TEST_CASE("the page of what is supported claims only what the full run has proved") {
  const auto claims = printed_by(R"(grep -Pzo '(?m)^\|---.*\n\K(\|.*\n)+' docs/support.md | tr -d '\0`' |
    awk -F ' *[|] *' '{ count = split($3, items, ", "); for (i = 1; i <= count; i++) print $2 ": " items[i] }')");
  REQUIRE(claims.size() > 10);
  Strings unproved;
  std::ranges::set_difference(claims, printed_by("cat tests/proven"), std::back_inserter(unproved));
  CAPTURE(unproved);
  CHECK(unproved.empty());
}

TEST_CASE("a test follows each guide that the README lists") {
  const auto guides = printed_by(R"(sed -n '/^| guide |/,/^$/p' README.md | grep -oP '\(docs/\K[\w.-]+')");
  REQUIRE(guides.size() > 5);
  CHECK(guides == printed_by(R"(grep -ohP 'script_of\("\K[\w.-]+' tests/e2e/*.cpp)"));
}

TEST_CASE("every link of the manual leads to a file, and to a heading of it") {
  const Pattern parts("^([^:]*):([^#]*)#?(.*)$");
  for (const auto& link : printed_by(R"(grep -oP '\]\(\K[^):]+(?=\))' *.md docs/*.md)")) {
    const auto found = parts.groups(link);
    const auto page = fs::path(ROOTSMITH_SOURCE_DIR) / found[1];
    const auto target = found[2].empty() ? page : page.parent_path() / found[2];
    CAPTURE(link);
    CHECK(fs::exists(target));
    if (found[3].empty()) continue;
    CHECK(printed_by(R"(sed -nE 's/^#+ //p' "$1" | tr 'A-Z ' a-z- | tr -cd 'a-z0-9_\n-')", {target})
              .contains(found[3]));
  }
}

}  // namespace
}  // namespace rootsmith::cli
