#include "spec/starter.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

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
TargetName with_compiler(const std::string& typed, const std::string& compiler) {
  auto target = with_context("--target", [&] { return TargetName::parse(typed); });
  if (!target)
    throw UsageError("--target " + typed + ": this is not a target's name",
                     "'rootsmith list --targets' has them.");
  if (!compiler.empty()) target->compiler = compiler;
  target->compiler = chosen_compiler(*target);
  return *target;
}

std::string lines_for_targets(const Starter& starter) {
  if (starter.target.empty() && !starter.compiler.empty()) throw UsageError("--compiler needs --target");
  if (starter.target.empty()) return "extends: centos7-aarch64-prebuilt\n";
  Strings names, parents;
  std::string rows;
  for (const auto& typed : split(starter.target, ',')) {
    const auto target = with_compiler(std::string(trim(typed)), starter.compiler);
    const auto with_its_compiler = target.name + "-" + target.compiler;
    if (std::ranges::count(names, with_its_compiler) > 0) continue;
    const auto& name = std::ranges::count(names, target.name) > 0 ? with_its_compiler : target.name;
    append(names, {target.name, with_its_compiler});
    rows += fmt::format("  - {{name: {}, extends: '{}'}}\n", name,
                        parents.emplace_back(target.text + ":" + target.compiler));
  }
  return parents.size() == 1 ? "extends: " + parents[0] + "\n" : "matrix:\n" + rows;
}

bool is_in(const fs::path& folder, const Value& system) {
  return std::ranges::any_of(system["files"].items, [&](const Value& file) {
    return fs::is_regular_file(folder / file.text) &&
           read_file(folder / file.text).find(system["holding"].text) != std::string::npos;
  });
}

// The first of the recipe release's starters.yaml whose file is there, or null.
const Value* build_system_in(const fs::path& folder, const Value& systems) {
  const auto found =
      std::ranges::find_if(systems.items, [&](const Value& system) { return is_in(folder, system); });
  return found != systems.items.end() ? &*found : nullptr;
}

// Returns the `tools` line for all the build systems that the folder has.
std::string tools_line(const fs::path& folder, const Value& systems) {
  Strings tools;
  for (const auto& system : systems.items) {
    const auto& tool = system["tool"].text;
    if (!tool.empty() && is_in(folder, system) && std::ranges::count(tools, tool) == 0) tools.push_back(tool);
  }
  return tools.empty() ? "" : "\ntools: [" + join(tools, ", ") + "]\n";
}

// Refuses a folder whose project is in a subfolder, as the starter's sample program would be released in its
// place.
void refuse_project_below(const fs::path& folder, const Value& systems) {
  for (const auto& below : fs::directory_iterator(folder.empty() ? "." : folder)) {
    std::error_code unreadable;
    if (!below.is_directory(unreadable) || ::access(below.path().c_str(), X_OK) != 0) continue;
    if (tools_line(below, systems).empty()) continue;
    throw UsageError(
        "--release: this folder has no project, and " + below.path().filename().string() + " has one",
        "Run 'rootsmith init' there.");
  }
}

std::string project_section(const Value& system, const std::string& key) {
  return "\n" + key + ":\n  source: .\n  " + replace_all(std::string(trim(system[key].text)), "\n", "\n  ") +
         "\n";
}

constexpr auto release_advice = R"(  # version: git
  # packages: [tar, deb, rpm]
  # summary: One line about it
  # licence: MIT
  # maintainer: Name <address>
  # split_debug: true  # Compile with -g for line numbers.
  # bundle: true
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
  const auto systems = yaml::read_yaml(shipped_path("recipes/internal/release/starters.yaml"));
  const auto* system = build_system_in(folder, systems);
  if (starter.release && system == nullptr) refuse_project_below(folder, systems);
  std::string project;
  if (system != nullptr && (*system)["wheels"]) {
    project = project_section(*system, "wheels");
  } else if (starter.release) {
    project = project_section(system != nullptr ? *system : systems["cmake"], "release") + release_advice;
  }
  write_new(file, to_yaml({{"schema", 1}, {"name", file.stem().string()}}) +
                      "\n# 'rootsmith list' names the specs to start from, and 'rootsmith show' prints what "
                      "one holds.\n" +
                      lines_for_targets(starter) + tools_line(folder, systems) +
                      libraries_line(starter.libraries) + project + starter_advice);
  if (starter.release && system == nullptr) {
    write_new(folder / "CMakeLists.txt", fmt::format(starter_project, file.stem().string()));
    if (!fs::exists(folder / "main.cpp")) write_new(folder / "main.cpp", starter_program);
  }
  return file;
}

}  // namespace rootsmith::spec
