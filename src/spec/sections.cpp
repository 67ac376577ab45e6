#include "spec/sections.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "spec/inputs.hpp"
#include "spec/libraries.hpp"
#include "spec/package_set.hpp"
#include "spec/recipe_variables.hpp"
#include "spec/release_section.hpp"
#include "spec/rootfs_section.hpp"
#include "spec/target_sections.hpp"
#include "spec/toolchain_sections.hpp"

namespace rootsmith::spec {
namespace {

void read_sysroot(const Value& section, Spec& spec) {
  auto set = read_package_set(section, *spec.target->architecture);
  if (compare_versions(spec.target->glibc, set.glibc) > 0) set.glibc = spec.target->glibc;
  Sysroot sysroot{.folder = section["path"].file,
                  .subdirectory = set.subdirectory,
                  .include = set.include,
                  .exclude = set.exclude,
                  .derive_glibc = section["derive_glibc"].flag_or(false),
                  .where = section.where};
  if (sysroot.derive_glibc && spec.target->glibc.empty()) {
    throw section["derive_glibc"].where.error("derive_glibc needs target.glibc, the version to derive",
                                              "For example: target: {glibc: 2.17}");
  }
  if (section["tarball"]) sysroot.tarball = read_download(section["tarball"]);
  if (int{!installs_nothing(set)} + int{bool(section["path"])} + int{bool(section["tarball"])} +
          int{bool(section["musl"])} !=
      1)
    throw section.where.error("sysroot needs exactly one origin: packages, 'path', 'tarball' or 'musl'");
  if (section["path"] && !fs::is_directory(sysroot.folder)) {
    throw section["path"].where.error(fmt::format("sysroot.path: '{}' is not a folder", section["path"].text),
                                      "An archive goes under 'tarball', with its url and sha256.");
  }
  if (!installs_nothing(set)) spec.package_sets["sysroot"] = set;
  spec.sysroot = std::move(sysroot);
}

// After the toolchain, so that a Clang there is the one that builds it.
void read_musl(const Value& root, Spec& spec) {
  const auto& section = root["sysroot"];
  const bool is_musl = spec.target && spec.target->architecture->libc == target::Libc::musl;
  if (!is_musl && !section["musl"]) return;
  if (!is_musl) {
    throw section["musl"].where.error("sysroot.musl needs a target for musl, and not " + spec.target->triple,
                                      "For example: target: {triple: aarch64-linux-musl}");
  }
  if (const auto& glibc = root["target"]["glibc"])
    throw glibc.where.error("a target for musl has no glibc", "Set 'glibc: null'.");
  if (!section) return;
  if (!section["musl"])
    throw section.where.error("a target for musl needs 'sysroot.musl'",
                              "For example: sysroot: {musl: 1.2.5}");
  Value asked{.where = section["musl"].where, .items = {section["musl"]}};
  asked.items[0].key = "version";
  const auto& use = spec.sysroot->built.emplace(use_of(spec, "musl", asked));
  add_inputs(use.at_step("headers"), asked, spec);
  add_inputs(use, asked, spec);
}

// conda-forge cuts libcrypt out of its sysroots, or a part of it.
void complete_conda_sysroot(const Value& root, Spec& spec) {
  const auto set = spec.package_sets.find("sysroot");
  const auto is_of_conda = [](const auto& package) { return package.starts_with("sysroot_"); };
  if (set == spec.package_sets.end() || std::ranges::none_of(set->second.packages, is_of_conda)) return;
  const Value unasked{.where = root["sysroot"].where};
  auto facts = variables_of(spec, use_of(spec, "glibc", unasked));
  for (const auto& recipe : facts["CUT_BY_CONDA"]) {
    const auto use = use_of(spec, recipe, unasked);
    const auto first = variables_of(spec, use).fill("@FIRST_GLIBC_WITHOUT@", use.where);
    const bool has_library = compare_versions(spec.target->glibc, first) < 0;
    if (has_library ? spec.sysroot->derive_glibc : !spec.has_compiler()) continue;
    add_inputs(spec.sysroot->additions.emplace_back(has_library ? use.at_step("header") : use), unasked,
               spec);
  }
}

void read_llvm_sdk(const Value& root, Spec& spec) {
  const auto& section = root["llvm_sdk"];
  if (!spec.rootfs) require_section(root, section, "rootfs", "extends: ci");
  const auto& use = spec.llvm_sdk.emplace(use_of(spec, "llvm-sdk", section));
  auto& set = spec.package_sets[use.section] = read_package_set(section, *spec.rootfs->architecture);
  set.prefix = variables_of(spec, use).fill("@PREFIX@", use.where);
  if (installs_nothing(set))
    throw section.where.error("llvm_sdk has no packages", "For example: [llvmdev=19]");
}

Image read_image(const Value& section) {
  return {.env = section["env"].text_map(),
          .labels = section["labels"].text_map(),
          .entrypoint = section["entrypoint"].texts(),
          .cmd = section["cmd"].texts(),
          .user = section["user"].text,
          .workdir = section["workdir"].text,
          .zstd = section["compression"].text == "zstd",
          .where = section.where};
}

}  // namespace

void require_section(const Value& root, const Value& section, const std::string& needed,
                     const std::string& example) {
  if (root[needed]) return;
  throw section.where.error(fmt::format("{} needs a '{}' section", section.key, needed),
                            "For example: " + example);
}

void read_sections(const Value& root, const target::Table& targets, Spec& spec) {
  for (const auto* key : {"sysroot", "gcc", "binutils", "llvm", "gdb", "tools"}) {
    if (root[key]) require_section(root, root[key], "target", "target: {triple: aarch64-unknown-linux-gnu}");
  }
  if (root["target"]) spec.target = read_target(root["target"], targets);
  spec.installed = root["target"]["installed"].texts();
  spec.is_hardened = root["target"]["hardening"].flag_or(false);
  if (root["target"]["systems"]) spec.systems = read_systems(root, targets, *spec.target);
  spec.host = read_host(root["host"], spec, targets);
  if (root["sysroot"]) read_sysroot(root["sysroot"], spec);
  read_toolchain(root, spec);
  read_musl(root, spec);
  complete_conda_sysroot(root, spec);
  read_libraries(root["libraries"], spec);
  if (const auto& key = root["image"]["base_key"]; key && !root["image"]["base"])
    throw key.where.error("image.base_key needs image.base", "Name the image, or remove the key.");
  if (root["image"]["base"] || root["rootfs"]) read_rootfs(root["rootfs"], root["image"], targets, spec);
  if (root["image"]) spec.image = read_image(root["image"]);
  if (root["release"]) read_release(root, spec);
  if (root["llvm_sdk"]) read_llvm_sdk(root, spec);
  add_sandbox_inputs(root, spec);

  if (spec.has_toolchain() && spec.image && spec.rootfs &&
      spec.rootfs->architecture->debian != spec.host.architecture->debian) {
    throw root["rootfs"]["arch"].where.error(
        fmt::format("the compilers run on {}, so they would not start in an image for {}",
                    spec.host.architecture->name, spec.rootfs->architecture->name),
        "Set 'host' to the same architecture, or remove 'arch'.");
  }
}

}  // namespace rootsmith::spec
