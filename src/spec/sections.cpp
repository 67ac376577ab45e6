#include "spec/sections.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "spec/inputs.hpp"
#include "spec/libraries.hpp"
#include "spec/package_set.hpp"
#include "spec/recipe_variables.hpp"
#include "spec/target_sections.hpp"
#include "spec/toolchain_sections.hpp"

namespace rootsmith::spec {
namespace {

bool installs_nothing(const PackageSet& set) {
  return set.packages.empty() && set.files.empty() && !set.essential;
}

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

std::uint32_t number_or(const Value& value, std::uint32_t fallback) {
  return value ? static_cast<std::uint32_t>(std::stoul(value.text)) : fallback;
}

Rootfs::File read_added_file(const Value& value) {
  if (int{bool(value["text"])} + int{bool(value["from"])} + int{bool(value["link"])} != 1) {
    throw value.where.error("a file needs exactly one of 'text', 'from' and 'link'");
  }
  Rootfs::File file{.path = value["path"].text,
                    .link = value["link"].text,
                    .uid = number_or(value["uid"], 0),
                    .gid = number_or(value["gid"], 0)};
  if (value["text"]) file.text = value["text"].text;
  if (value["from"]) file.from = regular_file(value["from"]);
  if (value["mode"]) file.mode = std::stoul(replace_all(value["mode"].text, "o", ""), nullptr, 8);
  return file;
}

Rootfs::User read_user(const Value& value) {
  const auto uid = number_or(value["uid"], 0);
  return {.name = value["name"].text,
          .uid = uid,
          .gid = number_or(value["gid"], uid),
          .home = value["home"].text_or("/home/" + value["name"].text),
          .shell = value["shell"].text_or("/bin/sh")};
}

void read_rootfs(const Value& section, const Value& base, const target::Table& targets, Spec& spec) {
  Rootfs rootfs{.architecture = section["arch"] ? targets.find(section["arch"].text) : spec.host.architecture,
                .commands = section["commands"].texts(),
                .where = section.where};
  auto set = read_package_set(section, *rootfs.architecture);
  // Only Debian's packages have scripts that can be run, and they take the Essential ones for granted.
  const bool debian = !set.repositories.empty() && set.repositories.front().type == Repository::Type::deb;
  rootfs.configure = section["configure"].flag_or(debian);
  set.essential = section["essential"].flag_or(debian && rootfs.configure);

  for (const auto& file : section["files"].items) rootfs.files.push_back(read_added_file(file));
  for (const auto& value : section["users"].items) {
    auto user = read_user(value);
    if (std::ranges::count(rootfs.users, user.name, &Rootfs::User::name) > 0) {
      throw value.where.error(fmt::format("the user '{}' is given twice", user.name));
    }
    rootfs.users.push_back(std::move(user));
  }
  if (base && rootfs.configure) {
    throw base.where.error(
        "packages cannot be configured on top of a base image, which has a package database of its own",
        "Set 'rootfs.configure: false' to only unpack them, or drop them with 'rootfs: null'.");
  }
  if (base) spec.base = {base.text, rootfs.architecture, base.where};
  if (!base && installs_nothing(set) && rootfs.files.empty()) {
    throw section.where.error("rootfs would be empty", "Give it 'packages', 'package_files' or 'files'.");
  }
  spec.package_sets["rootfs"] = std::move(set);
  spec.rootfs = std::move(rootfs);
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

void read_release(const Value& root, Spec& spec) {
  const auto& section = root["release"];
  if (!spec.rootfs) require_section(root, section, "rootfs", "extends: centos7-aarch64");
  Release release{.source = read_checkout(section, "source", "source"),
                  .command = section["command"].text,
                  .env = section["env"].text_map(),
                  .collect = section["collect"].texts(),
                  .name = spec.name + (section["version"] ? "-" + section["version"].text : ""),
                  .gzip = section["compression"].text == "gzip",
                  .split_debug = section["split_debug"].flag_or(false),
                  .bundle = section["bundle"].flag_or(false),
                  .library_path = section["library_path"].texts(),
                  .allow_functions = section["allow_functions"].texts(),
                  .allow_files = section["allow_files"].texts(),
                  .where = section.where};
  if (release.collect.empty())
    throw section["collect"].where.error("release.collect is empty", "List the files to release.");
  for (const auto* key : {"bundle", "split_debug"}) {
    if (section[key].flag_or(false) && (!spec.has_compiler() || spec.is_native()))
      throw section[key].where.error(fmt::format("release.{} needs a cross toolchain", key),
                                     "For example: extends: rhel8/aarch64");
  }
  if (!section["exclude"] && !section["commit"]) release.source.exclude = default_release_exclude;
  spec.release = std::move(release);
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
  if (root["target"]["systems"]) spec.systems = read_systems(root, targets, *spec.target);
  spec.host = read_host(root["host"], spec, targets);
  if (root["sysroot"]) read_sysroot(root["sysroot"], spec);
  read_toolchain(root, spec);
  read_musl(root, spec);
  read_libraries(root["libraries"], spec);
  if (const auto& base = root["image"]["base"]; base || root["rootfs"])
    read_rootfs(root["rootfs"], base, targets, spec);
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
