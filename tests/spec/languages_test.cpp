#include "spec/requirements.hpp"
#include "spec/starter.hpp"
#include "spec_folder.hpp"

namespace rootsmith::spec {
namespace {

std::string required(const std::string& text) {
  const auto found = parse_requirement(
      text, {{"python_version", "3.10"}, {"sys_platform", "linux"}, {"platform_machine", "aarch64"}});
  return found ? found->name + found->versions : "nothing";
}

TEST_CASE("a requirement is read as pip reads it") {
  CHECK(required("Cython >=3.0.12, <3.1.0") == "cython>=3.0.12,<3.1.0");
  CHECK(required("setuptools_scm[toml] (~=8.0)") == "setuptools-scm~=8.0");
  for (const auto* marker : {"python_version > '3.9'", "python_version<\"3.11\"", "'3.10' == python_version",
                             "python_version ~= '3.8'", "python_version == '3.*'",
                             "'arm' not in platform_machine", "platform_machine in 'x86_64 aarch64'",
                             "sys_platform == 'linux' or sys_platform == 'win32' and python_version < '3'",
                             "(sys_platform != 'win32')and(python_version >= '3.10')"})
    CHECK(required(std::string("a; ") + marker) == "a");
  for (const auto* marker : {"python_version < '3.9'", "python_version > '3.10'", "python_version != '3.10'",
                             "python_version == '3.1.*'",
                             "(sys_platform == 'linux' or sys_platform == 'win32') and python_version < '3'"})
    CHECK(required(std::string("a; ") + marker) == "nothing");
  for (const auto* text :
       {"", "a @ https://example.org/a.whl", "a; os", "a; (python_version < '4'", "--hash"})
    CHECK_THROWS_AS(required(text), UsageError);
}

struct PythonProject : SpecFolder {
  PythonProject() {
    write("pyproject.toml", R"([build-system]
requires = ["build", "tomli; python_version < '3.11'"]
[project]
dependencies = ["attrs>=20"]
)");
  }
  static std::string on(const std::string& target, const std::string& keys = "python: [3.13]") {
    return named + "extends: " + target + "\nwheels: {source: ., " + keys + "}\n";
  }
  Strings policies(const std::string& target) const {
    Strings names;
    const auto spec = read(on(target));
    for (const auto& policy : spec.wheels->policies) names.push_back(policy.name);
    return names;
  }
};

TEST_CASE_METHOD(PythonProject, "the lock pins what each Python needs to build and to test") {
  const auto sets = read(on("rhel7/aarch64", "python: [3.13, 3.10], test: pytest")).package_sets;
  CHECK_THAT(join(sets.at("python-3.10-to-build").packages, " "), Catch::EndsWith("python-build tomli"));
  CHECK_THAT(join(sets.at("python-3.13-to-build").packages, " "), Catch::EndsWith("python-build"));
  CHECK_THAT(join(sets.at("python-3.13-to-test").packages, " "), Catch::EndsWith("pip pytest attrs>=20"));
  CHECK(sets.at("python-3.13-to-test").architecture->name == "aarch64");
  CHECK(read(on("aarch64-linux-musl")).sources.contains("python-3.13-source"));
}

TEST_CASE_METHOD(PythonProject, "a wheel's policies go up to the first that covers the floor") {
  CHECK(policies("rhel7/x86_64") == Strings{"manylinux1", "manylinux2010", "manylinux2014"});
  CHECK(policies("aarch64-linux-gnu.2.19") == Strings{"manylinux2014", "manylinux_2_24"});
  CHECK(policies("x86_64-linux-musl") == Strings{"musllinux_1_2"});
}

TEST_CASE_METHOD(PythonProject, "wheels that cannot be built are refused at their line") {
  check_refused(on("rhel7/aarch64", "python: [3.8]"), 4, "from 3.9 on");
  check_refused(on("rhel7/aarch64", "python: []"), 4, "empty");
  check_refused(on("aarch64-linux-musl", "python: [3.12]"), 4, "Choose from 3.9, 3.11, 3.13");
  check_refused(on("rhel7/aarch64", "python: 3.13, requires: [maturin]"), 4, "tools: [rust]");
  check_refused(on("rhel7/aarch64", "python: 3.13, requires: ['a b c >']"), 4, "the requirement 'a b c >'");
  check_refused(named + "wheels: {source: ., python: 3.13}", 3, "cross toolchain");
  write("pyproject.toml",
        "[project]\nrequires-python = '>=3.10.2, <4'\ndependencies = [\n'a @ file:///a']\n");
  check_refused(on("rhel7/aarch64", "python: [3.9, 3.10]"), 4, "has 3.9, and the project requires");
  CHECK_THAT(refusal(on("rhel7/aarch64", "python: 3.10, test: pytest")),
             Catch::StartsWith("pyproject.toml:4: "));
  write("pyproject.toml", "[build-system]\nrequires = 'x\n");
  CHECK_THAT(refusal(on("rhel7/aarch64")), Catch::StartsWith("pyproject.toml:2: this is not TOML"));
}

TEST_CASE_METHOD(SpecFolder, "Rust and Go are refused where their programs would not run") {
  const auto with = [&](const std::string& tool, const std::string& target) {
    return refusal(named + "extends: " + target + "\ntools: [" + tool + "]\n");
  };
  CHECK_THAT(with("rust", "armv7-linux-gnueabihf.2.13"),
             Catch::Contains("needs glibc 2.17, and the target has 2.13"));
  CHECK_THAT(with("rust", "i686-linux-gnu"), Catch::Contains("pentium4"));
  CHECK_THAT(with("go", "s390x-linux-gnu"), Catch::Contains("z13"));
  CHECK_THAT(with("go", "rhel6/x86_64"), Catch::StartsWith("t.yaml:4: Go's programs need Linux 3.2"));
  CHECK(with("go", "armv7-linux-gnueabihf.2.13") == "accepted");
}

TEST_CASE_METHOD(SpecFolder, "init knows the projects of Cargo, Go and Python") {
  write("cli/Cargo.toml", "");
  CHECK_THROWS_WITH(write_starter({.name = "a", .release = true}, folder), Catch::Contains("cli has one"));
  write("Makefile", "");
  write("pyproject.toml", "[tool.black]\n");
  write("go.mod", "");
  CHECK_THAT(load(write_starter({.name = "a", .release = true}, folder)).release->command,
             Catch::Contains("go build"));
  write("Cargo.toml", "");
  const auto both = load(write_starter({.name = "b", .release = true}, folder));
  CHECK_THAT(both.release->command, Catch::Contains("cargo build"));
  CHECK(both.added.dependencies.size() == 2);
  write("pyproject.toml", "[build-system]\nrequires = ['maturin']\nbuild-backend = 'maturin'\n");
  CHECK(load(write_starter({.name = "c"}, folder)).wheels->back_end == "maturin");
}

}  // namespace
}  // namespace rootsmith::spec
