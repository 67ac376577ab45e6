#include "action/key.hpp"
#include "recipe/role.hpp"
#include "spec/spec_folder.hpp"
#include "support/shipped_builds.hpp"

namespace rootsmith::plan {
namespace {

// A compiler, a libc and a tool that no code of rootsmith's has heard of.
struct MadeUp : spec::SpecFolder {
  MadeUp() {
    write("mine/script.sh", "true\n");
    write("mine/compilers/toycc/recipe.yaml", R"(schema: 1
provides: compiler
options:
  dialect: {type: word, of: [old, new], default: old, help: What it reads}
needs:
  - {that: {ENDIAN: little}, else: toycc knows no @ARCHITECTURE@, remedy: Take another.}
  - {when: {DIALECT: new}, that: {VERSION: ">=2"}, at: options.dialect, else: that dialect needs toycc 2}
adds:
  environment: {TOYCC_DIALECT: "@DIALECT@"}
  target_files: [lib/toycc]
versions:
  1: {source: {url: "file:///toycc.tar", sha256: )" +
                                                  digest + R"(}}
variables:
  {C_DRIVER: toycc, CXX_DRIVER: toyc++, CXX: [], FC: [], BINUTILS: toy-, CXX_LIBRARY: toy, CONAN_CXX_LIBRARY: toy,
   CHECKS: c, REPORTED_CHECKS: c}
steps:
  helpers: {script: ../../script.sh, root: [build-root, source, {use: libc, at: sysroot}]}
  install: {script: ../../script.sh, root: [build-root, .helpers], arguments: ["--dialect=@DIALECT@"]}
)");
    write("mine/toylibc/libc.yaml", "schema: 1\nsystem: toy\nports: {aarch64: {loader: /lib/ld-toy.so}}\n");
    write("mine/toylibc/recipe.yaml", R"(schema: 1
provides: libc
options:
  small: {type: flag, help: Leave out the locales}
versions:
  0.9: {source: {url: "file:///toylibc.tar", sha256: )" +
                                          digest + R"(}}
steps:
  headers: {root: [kernel-headers, source]}
  install: {script: ../script.sh, root: [build-root, source, toycc.helpers], environment: {SMALL: "@SMALL@", LOADER: "@LOADER@"}}
)");
    write("mine/packer/recipe.yaml", R"(schema: 1
beside: {C_DRIVER: none}
adds: {checks: [proof]}
steps:
  install: {write: [{path: bin/packer, text: "@C_DRIVER@ @LEVEL@"}]}
  proof: {script: ../script.sh, root: [build-root, {use: toolchain, at: toolchain}]}
variables: {LEVEL: 1}
)");
  }

  std::map<std::string, const action::Step*> steps_of(const std::string& text) {
    const auto spec = read(start + text);
    graph = plan_build(spec, test::stand_in_lock(spec), {}, {}).graph;
    std::map<std::string, const action::Step*> steps;
    for (const auto* step : in_order(graph.targets())) steps[step->short_name()] = step;
    return steps;
  }

  const std::string digest = sha256("").hex();
  // This has four lines, so what a test adds starts on line 5.
  const std::string start = spec::named + "recipes: [mine]\ntarget: {triple: aarch64-linux-toy}\n";
  action::Graph graph;
};

TEST_CASE_METHOD(MadeUp, "a compiler, a libc and a tool are recipes in a folder") {
  const auto steps = steps_of(
      "sysroot: {libc: {version: 0.9, options: {small: true}}}\n"
      "tools: [{name: toycc, options: {dialect: old}}, {name: packer, settings: {LEVEL: 9}}]\n");
  CHECK(steps.at("toylibc install")->command()->environment ==
        std::map<std::string, std::string>{{"LOADER", "/lib/ld-toy.so"}, {"SMALL", "true"}});
  CHECK(steps.at("toycc install")->command()->arguments.back() == "--dialect=old");
  const auto& trial = steps.at("trial of toycc")->command()->environment;
  CHECK(trial.at("CC") == "aarch64-unknown-linux-toy-toycc");
  CHECK(trial.at("TOYCC_DIALECT") == "old");
  CHECK(steps.at("packer install")->builtin()->parameters["files"]["bin/packer"]["text"] == "toycc 9");
  const auto& audit = steps.at("audit the runtime libraries")->builtin()->parameters;
  CHECK(audit["those"].back() == "lib/toycc");
  CHECK(audit["target"]["libc"]["name"] == "toylibc");
  CHECK(std::ranges::count(graph.outputs.at(1).checks, steps.at("packer proof"), &action::StepPtr::get) == 1);
}

TEST_CASE_METHOD(MadeUp, "what a libc's bootstrap builds on the headers is not handed to the toolchain") {
  const auto steps = steps_of("sysroot: {libc: 0.9}\ntools: [toycc]\n");
  const auto input = [&](const std::string& step, const char* number) {
    return steps.at(step)->action.inputs.at(number)->short_name();
  };
  CHECK(input(input("toylibc install", "2"), "2") == "toylibc headers");
  CHECK(input(input("toycc install", "1"), "2") == "sysroot");
}

TEST_CASE_METHOD(MadeUp, "a recipe's options, needs and role are checked where the spec asks") {
  const auto [tool, cause] = GENERATE(table<std::string, std::string>({
      {"{name: toycc, options: {dialect: odl}}", "toycc.dialect cannot be 'odl'\n  Did you mean 'old'?"},
      {"{name: toycc, options: {dialekt: old}}", "unknown key 'dialekt' in toycc\n  Did you mean 'dialect'?"},
      {"{name: toycc, options: {dialect: [old, new]}}", "toycc.dialect must be a single value"},
      {"{name: toycc, options: {dialect: new}}", "that dialect needs toycc 2"},
      {"{name: packer, options: {level: 1}}", "this recipe has no options"},
      {"{name: packer, settings: {LEVLE: 1}}",
       "the recipe packer reads no variable LEVLE\n  Did you mean 'LEVEL'?"},
      {"{name: toycc, settings: {DIALECT: odd}}", "DIALECT cannot be 'odd'"},
      {"zlib", "the recipe zlib provides a library, and not a tool\n  List it under 'libraries'."},
      {"toylibc", "provides a libc"},
      {"packer, packer", "the toolchain has packer already"},
  }));
  check_refused(start + "sysroot: {libc: 0.9}\ntools: [" + tool + "]\n", 6, cause);
}

TEST_CASE_METHOD(MadeUp, "a manifest's spec may have a setting that no recipe reads") {
  write("old.yaml", start + "sysroot: {libc: 0.9}\ntools: [{name: packer, settings: {UNREAD: 1}}]\n");
  CHECK(spec::load_as_recorded(folder / "old.yaml").tools.size() == 1);
}

TEST_CASE_METHOD(MadeUp, "a bound on a version holds as it reads") {
  const auto [bound, is_met] = GENERATE(table<std::string, bool>({{"<=2.12", false},
                                                                  {"<=2.17", true},
                                                                  {"<2.17", false},
                                                                  {"< 2.28", true},
                                                                  {">2.9", true},
                                                                  {">2.17", false},
                                                                  {">=2.17", true},
                                                                  {">= 2.28", false}}));
  CAPTURE(bound);
  write("condition.yaml", "GLIBC: '" + bound + "'\n");
  CHECK(recipe::holds(yaml::read_yaml(folder / "condition.yaml"), {{"GLIBC", {"2.17"}}}) == is_met);
}

TEST_CASE_METHOD(MadeUp, "a role that could not work as written is refused in its recipe") {
  const auto [keys, cause] = GENERATE(table<std::string, std::string>({
      {"needs: [{that: {GLIBC: '=>2.12'}, else: x}]", "'=>2.12' is no bound on a version"},
      {"variants: [{when: {GLIBC: '>=abc'}, recipe: packer}]", "'>=abc' is no bound on a version"},
      {"needs: [{that: {ENDIAN: little}, else: '@ENDAIN@'}]", "@ENDAIN@ is not defined"},
      {"options: {a: {type: word, of: [b], default: c, help: h}}", "a.default cannot be 'c'"},
      {"options: {a: {type: words, of: [b], always: z, help: h}}", "a.always cannot be 'z'"},
      {"options: {a: {type: flag, default: maybe, help: h}}", "a.default cannot be 'maybe'"},
      {"options: {cpu: {type: word, help: h}}", "would replace the variable CPU"},
      {"options: {a: {type: word, help: h}, b: {type: word, variable: A, help: h}}",
       "replace the variable A"},
      {"replaces: [binutls]", "replaces cannot be 'binutls'"},
      {"adds: {environment: {PATH: /x}}", "a recipe cannot set PATH"},
      {"extends: zlib\nadds: {checks: [install]}", "a library takes no 'adds'"},
      {"provides: libc\ninstalls: [.install]", "a libc takes no 'installs'"},
      {"provides: runner\nneeds: [{that: {ENDIAN: big}, else: x}]", "a runner takes no 'needs'"},
      {"provides: compiler\nvariables: {CXX_DRIVER: x}", "a compiler needs the variable C_DRIVER"},
      {"extends: toycc\nvariables: {CHECKS: [c, statik]}", "CHECKS has 'statik'"},
  }));
  write("mine/odd/recipe.yaml", "schema: 1\nsteps: {install: {root: [build-root]}}\n" + keys + "\n");
  CHECK_THROWS_WITH(read(start + "sysroot: {libc: 0.9}\ntools: [odd]\n"),
                    Catch::Contains("odd/recipe.yaml:") && Catch::Contains(cause));
}

TEST_CASE_METHOD(MadeUp, "a libc that has no port, or no recipe in the sysroot, is refused") {
  check_refused(spec::named + "recipes: [mine]\ntarget: {triple: s390x-linux-toy}\n", 4, "aarch64-linux-toy");
  check_refused(start + "sysroot: {path: .}\n", 5, "a target for toylibc needs 'sysroot.libc'");
  check_refused(start + "sysroot: {musl: 1.2.5}\n", 5, "needs a target for musl");
}

TEST_CASE_METHOD(MadeUp, "a spec's own recipe for a section takes the shipped one's role if it states none") {
  write("mine/binutils/recipe.yaml", R"(schema: 1
steps: {install: {write: [{path: a, text: "@VERSION@ @CONFIGURE@"}]}}
)");
  const auto steps = steps_of("binutils: {version: 3, configure: [--x]}\n");
  CHECK(steps.at("binutils install")->builtin()->parameters["files"]["a"]["text"] == "3 --x");
}

TEST_CASE_METHOD(MadeUp, "a tool that borrows a shipped compiler's steps is a compiler only if it says so") {
  const std::string recipe = "schema: 1\nextends: gcc\nsteps: {install: {root: [source]}}\n";
  const auto spec = start + "sysroot: {libc: 0.9}\ntools: [{name: other, settings: {LANGUAGES: [c]}}]\n";
  write("mine/other/recipe.yaml", recipe);
  CHECK(read(spec).compilers.empty());
  write("mine/other/recipe.yaml", recipe + "provides: compiler\n");
  check_refused(spec, 6, "gcc needs a 'binutils' section");
}

TEST_CASE_METHOD(MadeUp, "the manual's example of each role plans") {
  const auto manual = replace_all(read_file(ROOTSMITH_SOURCE_DIR "/docs/recipes.md"), "HEX", digest);
  const std::string opening = "```yaml\n# ";
  Strings specs;
  for (auto at = manual.find(opening); at != manual.npos; at = manual.find(opening, at + 1)) {
    const auto block = manual.substr(at + opening.size(), manual.find("```\n", at) - at - opening.size());
    const fs::path file = block.substr(0, block.find('\n'));
    write(file, block.substr(block.find('\n')));
    for (const auto* other : {"build.sh", "proof.c"}) write(file.parent_path() / other, "");
    if (!file.has_parent_path()) specs.push_back(file);
  }
  write("targets/aarch64.yaml", replace_all(read_file(shipped_path("targets/aarch64.yaml")), "qemu:\n",
                                            "qemu:\n  recipe: my-qemu\n"));
  std::set<std::string> sections;
  for (const auto& file : specs) {
    write(file, read_file(folder / file) + "targets: [targets]\n");
    const auto spec = spec::load(folder / file);
    graph = plan_build(spec, test::stand_in_lock(spec), {}, {}).graph;
    for (const auto* step : in_order(graph.targets())) sections.insert(step->section);
    CHECK(spec.package_sets.at("emulator").repositories.at(0).url == "https://example.org/debian");
  }
  for (const auto* name : {"packer", "library-mine", "tinycc", "tinylibc"}) CHECK(sections.contains(name));
}

TEST_CASE_METHOD(MadeUp, "a glibc from source is the floor, unless one is derived from it") {
  const auto on = [](const std::string& machine) {
    return spec::named + "target: {triple: " + machine + "}\n";
  };
  CHECK(read(on("s390x") + "sysroot: {glibc: 2.36}\n").target->glibc == "2.36");
  check_refused(on("armv6, glibc: 2.13") + "sysroot: {glibc: 2.31}\n", 4, "Set 'derive_glibc: true'");
  check_refused(on("armv6, glibc: 2.13") + "sysroot: {glibc: 2.36, derive_glibc: true}\n", 4,
                "cannot be derived from 2.36");
  check_refused(on("loongarch64") + "sysroot: {glibc: 2.31}\n", 4, "The first is 2.36.");
  check_refused(on("armv6") + "sysroot: {glibc: 2.32}\n", 4, "the recipe glibc has no version '2.32'");
}

}  // namespace
}  // namespace rootsmith::plan
