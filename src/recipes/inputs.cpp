#include "recipes/inputs.hpp"

#include <fmt/format.h>

#include "archive/unpack.hpp"
#include "tree/path.hpp"

namespace rootsmith::recipes {
namespace {

std::string input_name(const lock::Package& package) { return package.name + " " + package.architecture; }

tree::Tree without_top_folder(const tree::Tree& whole) {
  if (whole.empty()) return whole;
  const auto& top = whole.entries().begin()->first;
  const auto inside = whole.subtree(top);
  return inside.entries().size() + 1 == whole.entries().size() ? inside : whole;
}

tree::Tree unpack_source(const fs::path& file, const spec::Source& source, tree::Contents& contents) {
  const tree::Patterns excluded(source.exclude);
  const auto keep = [&](const std::string& path) { return !excluded.match(path.substr(path.find('/') + 1)); };
  archives::Reader outer(file);
  if (source.inner.empty()) return without_top_folder(archives::unpack(outer, contents, keep));
  const tree::Patterns wanted({source.inner});
  while (const auto member = outer.next()) {
    if (!wanted.match(tree::normalize(member->path))) continue;
    auto inner = archives::Reader::nested(outer);
    return without_top_folder(archives::unpack(inner, contents, keep));
  }
  throw source.where.error("the source tarball holds nothing like '" + source.inner + "'",
                           "Correct 'inner'.");
}

}  // namespace

const std::vector<lock::Package>& Inputs::locked(const std::string& section) const {
  return lock_.sections.at(section).packages;
}

StepPtr Inputs::unpacked(const std::string& section, const lock::Package& package) {
  auto& step = made_[section + " " + input_name(package)];
  if (step) return step;
  // Taking one QEMU from the package of all is worth a key of its own; other filters wait for the merge.
  const auto only = section == "emulator" ? spec.package_sets.at(section).include : Strings();
  const auto run = [package, only](steps::Context& context) {
    const auto keep = [patterns = tree::Patterns(only)](const std::string& path) {
      return patterns.match(path);
    };
    return packages::unpack(package, context.downloads[0], context.store,
                            only.empty() ? archives::MemberFilter() : keep);
  };
  return step = steps::make_step({.name = step_name("unpack " + package.download.file_name()),
                                  .group = step_name("unpack " + section + " packages"),
                                  .definition = {{"unpack", packages::unpack_revision}, {"only", only}},
                                  .downloads = {package.download},
                                  .run = run});
}

steps::Step Inputs::over_packages(const std::string& what, const std::string& section,
                                  const std::vector<lock::Package>& packages) {
  steps::Step step{.name = step_name(what)};
  for (const auto& package : packages) step.inputs[input_name(package)] = unpacked(section, package);
  return step;
}

std::vector<packages::Unpacked> unpacked_inputs(const steps::Context& context,
                                                const std::vector<lock::Package>& packages) {
  std::vector<packages::Unpacked> all;
  for (const auto& package : packages) all.push_back({package, context.input(input_name(package))});
  return all;
}

StepPtr Inputs::merged(const std::string& what, const std::string& section,
                       const std::vector<lock::Package>& packages, const std::string& prefix) {
  const auto selection = Selection::of(spec.package_sets.at(section));
  auto step = over_packages(what, section, packages);
  step.definition = {
      {"merge", packages::unpack_revision}, {"prefix", prefix}, {"selection", selection.describe()}};
  step.run = [=](steps::Context& context) {
    const auto will_go = [&](const std::string& path) { return selection.drops(path); };
    return selection.apply(
        packages::merge(unpacked_inputs(context, packages), context.store, prefix, will_go));
  };
  return steps::make_step(std::move(step));
}

StepPtr Inputs::package_set(const std::string& section, const std::string& prefix) {
  auto& step = made_["set " + section];
  if (!step) step = merged("merge " + section + " packages", section, locked(section), prefix);
  return step;
}

StepPtr Inputs::build_root() {
  auto& step = made_["build root"];
  if (step) return step;
  const auto run = [](steps::Context& context) {
    auto root = context.input("packages");
    // No package script runs here, and this link is the only thing of theirs that recipes miss.
    if (root.follow("usr/bin/awk") == nullptr) root.put("usr/bin/awk", tree::Entry::link("gawk"));
    return root;
  };
  return step = steps::make_step({.name = step_name("build root"),
                                  .definition = {{"build root", 1}},
                                  .inputs = {{"packages", package_set("build-root")}},
                                  .run = run});
}

StepPtr Inputs::source(const std::string& name) {
  auto& step = made_["source " + name];
  if (step) return step;
  const auto& wanted = spec.sources.at(name);
  const auto run = [wanted](steps::Context& context) {
    return unpack_source(context.downloads[0], wanted, context.store);
  };
  return step = steps::make_step(
             {.name = step_name("unpack " + name + " source"),
              .definition = {{"source", 1}, {"inner", wanted.inner}, {"exclude", wanted.exclude}},
              .downloads = {locked(name).at(0).download},
              .run = run});
}

void Inputs::add_source(const std::string& name, steps::Command& command) {
  command.root.push_back({source(name), "src"});
  command.files.merge(recipe_files({"source.sh"}));
  int number = 0;
  for (const auto& patch : spec.sources.at(name).patches) {
    command.files[fmt::format("patches/{:03}-{}", ++number, patch.filename().string())] = read_file(patch);
  }
}

tree::Tree Selection::apply(const tree::Tree& whole) const {
  const auto* top = whole.follow(subdirectory);
  if (top == nullptr || top->kind != tree::Kind::directory) {
    throw Error("there is no folder '" + subdirectory + "'", "Correct 'subdirectory' in the spec.");
  }
  const tree::Patterns included(include);
  const tree::Patterns excluded(exclude);
  return whole.subtree(*whole.resolve(subdirectory)).filter([&](const std::string& path, const tree::Entry&) {
    return (include.empty() || included.match(path)) && !excluded.match(path);
  });
}

bool Selection::drops(const std::string& path) const {
  const auto inside = fs::path("/" + path).lexically_relative("/" + tree::normalize(subdirectory)).string();
  if (inside.starts_with("../")) return false;
  return tree::Patterns(exclude).match(inside) || !(include.empty() || tree::Patterns(include).match(inside));
}

std::string recipe_text(const std::string& name) { return read_file(shipped_data() / "recipes" / name); }

std::map<std::string, std::string> recipe_files(const Strings& names) {
  std::map<std::string, std::string> files;
  for (const auto& name : names) files["recipe/" + name] = recipe_text(name);
  return files;
}

}  // namespace rootsmith::recipes
