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
#include "spec/tools.hpp"
#include "spec/wheels_section.hpp"

namespace rootsmith::spec {
namespace {

// The built libc is the floor, unless the spec sets one.
void settle_floor(const Value& asked, const Value& section, Spec& spec) {
  auto& floor = spec.target->glibc;
  const auto& libc = spec.target->architecture->libc;
  if (!asked || !libc.is_usual) return;
  const auto version = use_of(spec, libc.name, asked).version();
  if (compare_versions(version, spec.target->architecture->first_glibc) < 0) {
    throw asked.where.error(
        fmt::format("there is no {} {} for {}", libc.name, version, spec.target->architecture->name),
        fmt::format("The first is {}.", spec.target->architecture->first_glibc));
  }
  if (floor.empty()) floor = version;
  if (compare_versions(version, floor) <= 0) return;
  if (!section["derive_glibc"].flag_or(false)) {
    throw asked.where.error(
        fmt::format("the sysroot has {} {}, which is newer than target.glibc {}", libc.name, version, floor),
        "Set 'derive_glibc: true' in it, or raise target.glibc.");
  }
  if (!target::can_derive_glibc(version, floor))
    throw asked.where.error(fmt::format("{} {} cannot be derived from {}", libc.name, floor, version),
                            "Build 2.31, or raise target.glibc to 2.34.");
}

void read_sysroot(const Value& section, const target::Table& targets, Spec& spec) {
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
  const auto spelt =
      std::ranges::count_if(targets.libcs(), [&](const auto& libc) { return bool(section[libc.name]); });
  if (int{!installs_nothing(set)} + int{bool(section["path"])} + int{bool(section["tarball"])} +
          int{bool(section["libc"])} + spelt !=
      1)
    throw section.where.error(
        "sysroot needs exactly one origin: packages, 'path', 'tarball', or a libc to build");
  settle_floor(asked_libc(section, spec.target->architecture->libc), section, spec);
  if (const auto& below = section["subdirectory"];
      below && asked_libc(section, spec.target->architecture->libc))
    throw below.where.error("sysroot.subdirectory does not go with a libc that is built", "Remove it.");
  if (section["path"] && !fs::is_directory(sysroot.folder)) {
    throw section["path"].where.error(fmt::format("sysroot.path: '{}' is not a folder", section["path"].text),
                                      "An archive goes under 'tarball', with its url and sha256.");
  }
  if (!installs_nothing(set)) spec.package_sets["sysroot"] = set;
  spec.sysroot = std::move(sysroot);
}

// conda-forge cuts libcrypt out of its sysroots, or a part of it.
void complete_conda_sysroot(const Value& root, Spec& spec) {
  const auto set = spec.package_sets.find("sysroot");
  const auto is_of_conda = [](const auto& package) { return package.starts_with("sysroot_"); };
  if (set == spec.package_sets.end() || std::ranges::none_of(set->second.packages, is_of_conda)) return;
  const Value unasked{.where = root["sysroot"].where};
  auto facts = variables_of(spec, use_of(spec, spec.target->architecture->libc.name, unasked));
  for (const auto& recipe : facts["CUT_BY_CONDA"]) {
    const auto use = use_of(spec, recipe, unasked);
    const auto first = variables_of(spec, use).fill("@FIRST_GLIBC_WITHOUT@", use.where);
    const bool has_library = compare_versions(spec.target->glibc, first) < 0;
    if (has_library ? spec.sysroot->derive_glibc : !spec.has_compiler()) continue;
    add_inputs(spec.sysroot->additions.emplace_back(has_library ? use.at_step("header") : use), unasked,
               spec);
  }
}

void read_sdk(const Value& root, Spec& spec) {
  const auto& section = root[spellings::sdk.key];
  if (!spec.rootfs) require_section(root, section, "rootfs", "extends: ci");
  const auto& use = spec.sdk.emplace(use_of(spec, spellings::sdk.recipe, section));
  auto& set = spec.package_sets[use.section] = read_package_set(section, *spec.rootfs->architecture);
  set.prefix = variables_of(spec, use).fill("@PREFIX@", use.where);
  if (installs_nothing(set))
    throw section.where.error(section.key + " has no packages",
                              fmt::format("For example: {}", spellings::sdk.example));
}

// The build reads those folders' files. A git revision may have other folders than the work tree.
void check_projects(const Spec& spec) {
  std::vector<const Checkout*> sources;
  if (spec.release) sources.push_back(&spec.release->source);
  if (spec.wheels) sources.push_back(&spec.wheels->source);
  for (const auto* source : sources) {
    for (const auto& kind : spec.added.dependencies) {
      for (const auto& folder : kind.projects) {
        if (!source->commit.empty() || fs::is_directory(source->folder / fs::path(folder).relative_path()))
          continue;
        throw kind.check.where.error(fmt::format("projects: the source has no folder '{}'", folder),
                                     "Name a project's folder, starting from the source's top.");
      }
    }
  }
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
  Strings for_target{"sysroot", "tools"};
  for (const auto& tool : spellings::tools) for_target.emplace_back(tool.key);
  for (const auto& key : for_target) {
    if (root[key]) require_section(root, root[key], "target", "target: {triple: aarch64-unknown-linux-gnu}");
  }
  if (root["target"]) spec.target = read_target(root["target"], targets);
  spec.installed = root["target"]["installed"].texts();
  spec.is_hardened = root["target"]["hardening"].flag_or(false);
  if (root["target"]["systems"]) spec.systems = read_systems(root, targets, *spec.target);
  spec.host = read_host(root["host"], spec, targets);
  if (root["sysroot"]) read_sysroot(root["sysroot"], targets, spec);
  read_tools(root, spec);
  read_libc(root, targets, spec);
  complete_conda_sysroot(root, spec);
  read_libraries(root["libraries"], spec);
  if (const auto& key = root["image"]["base_key"]; key && !root["image"]["base"])
    throw key.where.error("image.base_key needs image.base", "Name the image, or remove the key.");
  if (root["image"]["base"] || root["rootfs"]) read_rootfs(root["rootfs"], root["image"], targets, spec);
  if (root["image"]) spec.image = read_image(root["image"]);
  if (root["release"]) read_release(root, spec);
  if (root["wheels"]) read_wheels(root, spec);
  check_projects(spec);
  if (root[spellings::sdk.key]) read_sdk(root, spec);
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
