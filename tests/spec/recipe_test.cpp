#include "spec/recipe_variables.hpp"
#include "spec_folder.hpp"

namespace rootsmith::spec {
namespace {

Strings names_of(const std::vector<fs::path>& files) {
  Strings names;
  for (const auto& file : files) names.push_back(file.stem());
  return names;
}

TEST_CASE("a variable gives a word for each of its own, or one word if they are joined") {
  const Variables variables{{"A", {"x", "y"}}, {"NONE", {}}, {"TYPED", {"@A@ $(b)"}}};
  CHECK(variables.expand("<@A@@A@>", {}) == Strings{"<xx>", "<xy>", "<yx>", "<yy>"});
  CHECK(variables.expand("-m=@NONE@", {}).empty());
  CHECK(variables.expand("@A:,@/@NONE:@", {}) == Strings{"x,y/"});
  CHECK(variables.expand("@TYPED@ \"$@\" me@host", {}) == Strings{"@A@ $(b) \"$@\" me@host"});
  CHECK_THROWS_WITH(variables.expand("@B@", {"recipe.yaml", 7}),
                    Catch::StartsWith("recipe.yaml:7: the variable @B@"));
}

TEST_CASE_METHOD(SpecFolder, "a patch applies to a range of versions, and to a spec's own source") {
  const auto patches = [&](const std::string& keys) {
    return read(on_centos + "gcc: {" + keys + "}\n").sources.at("gcc");
  };
  CHECK(names_of(patches("version: 12").patches) ==
        Strings{"no-manual", "no-crypt-header", "quote-driver-paths", "quote-lto-driver", "default-cpu"});
  CHECK(names_of(patches("version: 14.2.0").patches) ==
        Strings{"no-manual", "quote-driver-paths", "quote-lto-driver", "default-cpu"});
  const auto own = ", source: {url: 'file:///gcc.tar', sha256: " + std::string(64, 'a') + "}";
  CHECK(names_of(patches("version: 13.1.0" + own).optional_patches) ==
        Strings{"no-crypt-check", "quote-driver-paths", "quote-lto-driver", "default-cpu"});
  CHECK(names_of(patches("version: 9.5.0" + own).optional_patches) == Strings{"default-cpu"});
  // Specs name the shipped patches by these paths.
  CHECK(
      names_of(patches("version: 14.2.0, patches: [../patches/gcc/14.2.0/no-manual.patch]" + own).patches) ==
      Strings{"no-manual"});
}

TEST_CASE_METHOD(SpecFolder, "a recipe can extend the shipped one of its own name") {
  write("mine/binutils/recipe.yaml",
        "schema: 1\nextends: binutils\nversions:\n  2.99:\n    source: {url: 'file:///b.tar', sha256: " +
            std::string(64, 'b') + "}\n");
  const auto on_mine = on_centos + "recipes: [mine]\n";
  CHECK(read(on_mine + "binutils: {version: 2.99}\n").sources.at("binutils").download->url ==
        "file:///b.tar");
  CHECK(read(on_mine).sources.at("binutils").package == "binutils");
}

TEST_CASE_METHOD(SpecFolder, "a fault in a recipe names its file and line") {
  const auto [body, message] = GENERATE(table<std::string, std::string>({
      {"steps: {install: {root: [nonesuch]}}", "recipe.yaml:2: there is no recipe 'nonesuch'"},
      {"steps: {install: {root: [.other]}}", "recipe.yaml:2: the recipe tool has no step 'other'"},
      {"steps: {install: {root: [.a]}, a: {root: [.install]}}", "recipe.yaml:2: steps make a cycle"},
      {"steps: {install: {root: [packages]}}", "recipe.yaml:1: a step uses 'packages'"},
      {"steps: {install: {script: a.sh}}", "recipe.yaml:2: a step needs either 'root' or 'write'"},
      {"stesp: {}", "recipe.yaml:2: unknown key 'stesp'"},
      {"extends: tool", "recipe.yaml:2: there is no recipe 'tool'"},
      {"steps: {install: {root: [libc], script: a.sh}}", "recipe.yaml:2: 'a.sh' is not a file"},
      {"steps: {install: {write: [{path: a, text: '@TRIPEL@'}]}}", "recipe.yaml:2: the variable @TRIPEL@"},
  }));
  write("mine/tool/recipe.yaml", "schema: 1\n" + body + "\n");
  CHECK_THAT(refusal(on_centos + "recipes: [mine]\ntools: [tool]\n"),
             Catch::StartsWith("mine/tool/" + message));
}

}  // namespace
}  // namespace rootsmith::spec
