#include "spec/spec.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "spec/catalogue.hpp"
#include "spec/extends.hpp"
#include "spec/package_set.hpp"
#include "spec/print.hpp"
#include "spec/schema.hpp"
#include "spec/sections.hpp"
#include "spec/shipped.hpp"
#include "spec/validate.hpp"

namespace rootsmith::spec {
namespace {

constexpr auto default_build_root = "../images/build-root.yaml";
// Its lock pins every tool, so that all specs start from the same ones.
constexpr auto reference_spec = "centos7-aarch64.yaml";

PackageSet read_build_root(const fs::path& file) {
  const auto root = read_with_extends(file).root;
  const auto& rootfs = root["rootfs"];
  const auto& builder = target::build_architecture();
  if (!rootfs || (rootfs["arch"] && target::find_architecture(rootfs["arch"].text) != &builder)) {
    throw root.where.error(fmt::format("a build root needs a 'rootfs' section for {}", builder.debian));
  }
  return read_package_set(rootfs, builder);
}

PackageSet bundled_gcc(const Spec& spec, const Catalogue& catalogue) {
  const auto& machine = *spec.target->architecture;
  auto set = catalogue.tool("gcc-bundle");
  for (auto& package : set.packages)
    package = replace_all(package, "PLATFORM", machine.conda) + "=" + spec.gcc->version;
  for (auto& pattern : set.include) pattern = replace_all(pattern, "TRIPLE", machine.conda_triple);
  set.where = spec.gcc->where;
  return set;
}

PackageSet prebuilt_gcc(const Spec& spec, const Catalogue& catalogue) {
  static const std::map<std::string, std::string> compilers{
      {"c", "gcc"}, {"c++", "gxx"}, {"fortran", "gfortran"}};
  const auto platform = spec.target->architecture->conda;
  auto set = catalogue.tool("gcc");
  for (auto& package : set.packages) package = replace_all(package, "PLATFORM", platform);
  for (const auto& [language, compiler] : compilers) {
    if (std::ranges::count(spec.gcc->languages, language) == 0) continue;
    set.packages.push_back(fmt::format("{}_impl_{}={}", compiler, platform, spec.gcc->version));
  }
  set.where = spec.gcc->where;
  return set;
}

void add_emulator(const Catalogue& catalogue, Spec& spec) {
  std::set<std::string_view> emulated;
  if (spec.gcc) emulated.insert(spec.target->architecture->qemu);
  if (spec.rootfs && spec.rootfs->architecture != &target::build_architecture()) {
    emulated.insert(spec.rootfs->architecture->qemu);
  }
  if (emulated.empty()) return;
  auto& set = spec.package_sets["emulator"] = catalogue.tool("emulator");
  for (const auto name : emulated) set.include.push_back(fmt::format("usr/bin/qemu-{}-static", name));
}

// Adds what the build needs and the spec does not say.
void add_inputs(const Value& root, const Catalogue& catalogue, Spec& spec) {
  const auto add_sources = [&](const Value& section) {
    spec.sources.merge(catalogue.sources(section));
    catalogue.check_knows_cpu(section, root["target"]["cpu"]);
  };
  if (spec.binutils) add_sources(root["binutils"]);
  if (spec.gcc && !spec.gcc->prebuilt) add_sources(root["gcc"]);
  if (spec.gcc && spec.gcc->prebuilt) {
    spec.package_sets["gcc"] =
        root["gcc"]["bundle"].flag_or(false) ? bundled_gcc(spec, catalogue) : prebuilt_gcc(spec, catalogue);
  }
  if (!spec.sources.empty()) spec.package_sets["build-compiler"] = catalogue.tool("build-compiler");
  if (spec.gcc || spec.binutils || (spec.rootfs && spec.rootfs->configure)) {
    const auto& own = root["build_root"];
    spec.package_sets["build-root"] = read_build_root(own ? own.file : shipped_file(default_build_root));
  }
  add_emulator(catalogue, spec);
}

}  // namespace

Spec load(const std::string& path_or_name) {
  Spec spec;
  const auto found = find_spec(path_or_name, fs::current_path());
  std::error_code unreadable;
  spec.shipped = !fs::is_regular_file(path_or_name, unreadable);
  // Messages name the file as it was typed.
  const auto file = spec.shipped ? found : fs::path(path_or_name);
  spec.file = fs::canonical(fs::absolute(file).parent_path()) / file.filename();

  auto [root, ancestors] = read_with_extends(file);
  spec.name = root["name"].text;
  spec.description = trim(root["description"].text);
  spec.document = to_json(root, spec.file.parent_path());
  if (spec.name.empty()) return spec;

  if (!root["schema"]) throw root.where.error("the spec lacks the key 'schema'", "Add the line 'schema: 1'.");
  check_complete(root, spec_schema());
  const Catalogue catalogue;
  read_sections(root, catalogue, spec);
  add_inputs(root, catalogue, spec);

  spec.ancestors = std::move(ancestors);
  for (const auto* shipped : {reference_spec, default_build_root}) {
    // The data that a manifest carries holds no other spec.
    const auto ancestor = find_file(shipped, shipped_file("."));
    if (ancestor && ancestor != found) spec.ancestors.push_back(*ancestor);
  }
  return spec;
}

Spec load_named(const std::string& path_or_name) {
  auto spec = load(path_or_name);
  if (!spec.name.empty()) return spec;
  throw Location{spec.shipped ? spec.file : fs::path(path_or_name), 1}.error(
      "the spec lacks the key 'name'", "Add one. A file with no name can only be extended.");
}

}  // namespace rootsmith::spec
