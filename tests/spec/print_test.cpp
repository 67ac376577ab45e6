#include "spec/print.hpp"

#include <random>

#include "recipe/schema.hpp"
#include "spec/schema.hpp"
#include "spec/shipped.hpp"
#include "spec_folder.hpp"

namespace rootsmith::spec {
namespace {

TEST_CASE_METHOD(SpecFolder, "a shipped spec, printed, loads to the same spec in any folder") {
  for (const auto& file : shipped_specs()) {
    const auto document = load_all(file).back().document;
    CHECK(read(to_yaml(document)).document == document);
    CHECK_THAT(document.dump(), !Catch::Contains(ROOTSMITH_SOURCE_DIR "/specs"));
  }
}

TEST_CASE_METHOD(SpecFolder, "any text survives printing") {
  const Strings pieces{"a", "null", "~",  "yes", "2.40", " ",      "\n",   "\r",  "\t", ":",
                       "#", "'",    "\"", "\\",  "-",    "--",     "*",    "&",   "!",  "[",
                       "}", ",",    "|",  "%",   "é",    "\u00a0", "\x01", "$(x)"};
  std::mt19937 random(1);
  Strings texts;
  while (texts.size() < 1000) {
    auto& text = texts.emplace_back();
    for (auto count = random() % 5; count > 0; --count) text += pieces[random() % pieces.size()];
  }
  const auto printed = read(to_yaml({{"schema", 1}, {"name", "t"}, {"image", {{"cmd", texts}}}})).image->cmd;
  REQUIRE(printed.size() == texts.size());
  const auto [expected, got] = std::ranges::mismatch(texts, printed);
  if (expected != texts.end()) CHECK(*got == *expected);
}

TEST_CASE("the shipped JSON Schema is the parser's") {
  const auto fresh = fs::path(ROOTSMITH_BINARY_DIR) / "schema.json";
  write_file(fresh, pretty(json_schema()));
  INFO("After changing src/spec/schema.cpp, copy " << fresh << " to specs/.");
  CHECK(sha256_file(shipped_file("schema.json")) == sha256_file(fresh));
}

void check_documented(const Shape& shape, const std::string& manual) {
  INFO(shape.key);
  if (!shape.key.empty()) CHECK(manual.find("| `" + shape.key + "` |") != std::string::npos);
  for (const auto& child : shape.children) check_documented(child, manual);
}

TEST_CASE("the manual has a row for every key") {
  check_documented(spec_schema(), read_file(ROOTSMITH_SOURCE_DIR "/docs/spec.md"));
}

TEST_CASE("the manual has a row for every key of a recipe") {
  check_documented(recipe::recipe_schema(), read_file(ROOTSMITH_SOURCE_DIR "/docs/recipes.md") +
                                                read_file(ROOTSMITH_SOURCE_DIR "/docs/spec.md"));
}

}  // namespace
}  // namespace rootsmith::spec
