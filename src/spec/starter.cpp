#include "spec/starter.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "spec/catalogue.hpp"
#include "spec/print.hpp"
#include "spec/schema.hpp"
#include "spec/target_name.hpp"
#include "yaml/validate.hpp"

namespace rootsmith::spec {
namespace {

constexpr auto starter_advice = R"(
# A list replaces the inherited one, and KEY+ appends to it.
# rootfs:
#   packages+: [ccache]
# image:
#   env: {CFLAGS: -O2}
)";

// It names the compiler, so that a later release's default does not change the spec.
std::string parent_of(const Starter& starter) {
  if (starter.target.empty() && !starter.compiler.empty()) throw UsageError("--compiler needs --target");
  if (starter.target.empty()) return "centos7-aarch64-prebuilt";
  auto target = TargetName::parse(starter.target);
  if (!target)
    throw UsageError("--target " + starter.target + ": this is not a target's name",
                     "'rootsmith list --targets' has them.");
  if (!starter.compiler.empty()) target->compiler = starter.compiler;
  return starter.target.substr(0, starter.target.find(':')) + ":" + chosen_compiler(*target);
}

constexpr auto starter_release = R"(
release:
  source: .
  exclude: [build, out]
  command: cmake -B build -DCMAKE_BUILD_TYPE=Release && cmake --build build && ctest --test-dir build && cmake --install build --prefix dist
  collect: [dist]
)";

constexpr auto starter_project = R"(cmake_minimum_required(VERSION 3.20)
project({0} CXX)
add_executable({0} main.cpp)
install(TARGETS {0})
enable_testing()
add_test(NAME runs COMMAND {0})
)";

constexpr auto starter_program = R"(#include <iostream>

int main() { std::cout << "Hello\n"; }
)";

std::string libraries_line(const std::string& list) {
  Strings names;
  for (const auto& typed : split(list, ',')) {
    const std::string name(trim(typed));
    library_recipe(*Recipes::in({}), name, "--libraries");
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names.empty() ? "" : "\nlibraries: [" + join(names, ", ") + "]\n";
}

void write_new(const fs::path& file, const std::string& text) {
  write_all(Descriptor::open(file, O_WRONLY | O_CREAT | O_EXCL).get(), text, file);
}

}  // namespace

fs::path write_starter(const Starter& starter, const fs::path& folder) {
  auto name = starter.name;
  constexpr std::string_view extension = ".yaml";
  if (name.ends_with(extension)) name.resize(name.size() - extension.size());
  const auto& shape = *spec_schema().child("name");
  if (!matches_pattern(shape, name))
    throw UsageError("a name must be " + shape.expected + ", not '" + name + "'");

  auto file = folder / name.append(extension);
  if (fs::exists(fs::symlink_status(file))) {
    throw UsageError(file.string() + ": the file exists", "Choose another name, or remove it first.");
  }
  const auto text = to_yaml({{"schema", 1}, {"name", file.stem().string()}}) +
                    "\n# 'rootsmith list' names the specs to start from, and 'rootsmith show' prints what "
                    "one holds.\nextends: " +
                    parent_of(starter) + "\n" + libraries_line(starter.libraries) +
                    (starter.release ? starter_release : "") + starter_advice;
  write_new(file, text);
  if (starter.release && !fs::exists(folder / "CMakeLists.txt")) {
    write_new(folder / "CMakeLists.txt", fmt::format(starter_project, file.stem().string()));
    if (!fs::exists(folder / "main.cpp")) write_new(folder / "main.cpp", starter_program);
  }
  return file;
}

}  // namespace rootsmith::spec
