#include "spec/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "spec/extends.hpp"
#include "spec/package_set.hpp"
#include "spec/shipped.hpp"

namespace rootsmith::spec {
namespace {

PackageSet read_build_root(const Value& own) {
  const auto merged = read_with_extends(own ? own.file : shipped_file(default_build_root));
  if (!merged.rows.empty()) throw own.where.error("a build root cannot have a matrix");
  const auto& root = merged.root;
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

PackageSet prebuilt_clang(const Llvm& llvm, const Catalogue& catalogue) {
  auto set = catalogue.tool("clang");
  for (auto& package : set.packages)
    package = replace_all(package, "MAJOR", llvm.major()) + "=" + llvm.version;
  set.where = llvm.where;
  return set;
}

void add_emulator(const Catalogue& catalogue, Spec& spec) {
  std::set<std::string_view> emulated;
  if (spec.has_compiler()) emulated.insert(spec.target->architecture->qemu);
  if (spec.rootfs && spec.rootfs->architecture != &target::build_architecture()) {
    emulated.insert(spec.rootfs->architecture->qemu);
  }
  if (emulated.empty()) return;
  auto& set = spec.package_sets["emulator"] = catalogue.tool("emulator");
  for (const auto name : emulated) set.include.push_back(fmt::format("usr/bin/qemu-{}-static", name));
}

}  // namespace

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
  for (const auto& library : root["libraries"].items)
    spec.sources[Library{.name = library["name"].text}.section()] = catalogue.library_source(library);
  if (!spec.sources.empty()) spec.package_sets["build-compiler"] = catalogue.tool("build-compiler");

  if (spec.llvm) {
    spec.package_sets["clang"] = prebuilt_clang(*spec.llvm, catalogue);
    if (!spec.gcc || !spec.llvm->gpu_builtins.empty()) spec.sources.merge(catalogue.sources(root["llvm"]));
  }
  if (spec.sources.contains("llvm") || !spec.libraries.empty())
    spec.package_sets["build-tools"] = catalogue.tool("build-tools");
  if (spec.has_toolchain() || (spec.rootfs && spec.rootfs->configure))
    spec.package_sets["build-root"] = read_build_root(root["build_root"]);
  add_emulator(catalogue, spec);
}

}  // namespace rootsmith::spec
