#include "recipes/sysroot.hpp"

#include <fmt/format.h>

#include "archive/unpack.hpp"
#include "audit/audit.hpp"
#include "derive/derive.hpp"
#include "derive/headers.hpp"
#include "recipes/relocate.hpp"
#include "tree/folder.hpp"
#include "tree/path.hpp"

namespace rootsmith::recipes {
namespace {

constexpr int relocation_revision = 1;
constexpr int derivation_revision = 3;

std::vector<lock::Package> libc_packages(std::vector<lock::Package> packages) {
  const tree::Patterns names({"libc6", "libc6-dev", "linux-libc-dev", "libcrypt1", "libcrypt-dev", "glibc",
                              "glibc-devel", "glibc-headers", "glibc-static", "filesystem", "kernel-headers*",
                              "sysroot_*", "libc6-*-cross", "linux-libc-dev-*-cross"});
  std::erase_if(packages, [&](const lock::Package& package) { return !names.match(package.name); });
  return packages;
}

Strings libc_patterns(const target::Architecture& architecture) {
  const std::string multiarch(architecture.multiarch);
  Strings patterns;
  Strings folders;
  for (const auto& line : split(recipe_text("libc-files.txt"), '\n')) {
    if (line.starts_with("[usr/include")) {
      folders = {"usr/include", "usr/include/" + multiarch};
    } else if (line.starts_with('[')) {
      folders = {"lib", "lib64", "usr/lib", "usr/lib64", "lib/" + multiarch, "usr/lib/" + multiarch};
    } else if (!line.starts_with('#')) {
      for (const auto& name : split(line, ' ')) {
        for (const auto& folder : folders) patterns.push_back(folder + "/" + name);
      }
    }
  }
  // Debian 13's kernel headers are links into this folder.
  patterns.emplace_back("usr/lib/linux/uapi");
  return patterns;
}

tree::Tree only_libc(const tree::Tree& whole, const Strings& patterns) {
  const tree::Patterns wanted(patterns);
  const tree::Patterns library_folders({"lib", "lib64", "usr/lib", "usr/lib64"});
  return whole.filter([&](const std::string& path, const tree::Entry& entry) {
    const bool joins_folders = entry.kind == tree::Kind::link && library_folders.match(path) &&
                               !library_folders.match(tree::parent_of(path));
    return joins_folders || wanted.match(path);
  });
}

void check_libc(const tree::Tree& libc, const spec::Location& where, const target::Target& target,
                const tree::Contents& contents) {
  const auto glibc = derive::glibc_version(libc, contents);
  if (!glibc) {
    throw where.error(
        "the sysroot has no glibc with headers",
        "Add libc6-dev or glibc-devel, or set 'subdirectory' to the folder that holds usr/include.");
  }
  if (!target.glibc.empty() && compare_versions(*glibc, target.glibc) > 0) {
    throw where.error(
        fmt::format("the sysroot has glibc {}, which is newer than target.glibc {}", *glibc, target.glibc),
        "Take the sysroot from an older distribution, set 'derive_glibc: true' in it, or raise "
        "target.glibc.");
  }
  const tree::Patterns start_up({"**/crt[1in].o", "**/Scrt1.o", "**/libc_nonshared.a"});
  const auto linked_into_all =
      libc.filter([&](const auto& path, const auto&) { return start_up.match(path); });
  auto report = audit::audit_tree(linked_into_all, contents, {.target = target}, 1);
  if (!report.passed()) {
    // They all say the same.
    std::erase_if(report.files, [](const auto& file) { return file.findings.empty(); });
    report.files.resize(1);
    report.notes.clear();
    throw where.error(
        "the sysroot's start-up files, which every program holds, do not suit the target\n" + report.text(),
        "Take the sysroot from a distribution for this CPU, or raise target.cpu.");
  }
}

// As the folder, the tarball or the packages have it.
StepPtr raw_files(Inputs& inputs) {
  const auto& sysroot = *inputs.spec.sysroot;
  const auto selection = Selection::of(sysroot);
  if (!sysroot.folder.empty()) {
    if (!fs::is_directory(sysroot.folder)) {
      throw sysroot.where.error("there is no folder " + sysroot.folder.string(), "Correct 'path'.");
    }
    return steps::constant_step(inputs.step_name("sysroot folder"),
                                selection.apply(tree::read_folder(sysroot.folder, inputs.store)),
                                inputs.store);
  }
  if (!sysroot.tarball) return inputs.package_set("sysroot");
  const auto run = [selection](steps::Context& context) {
    archives::Reader reader(context.downloads[0]);
    return selection.apply(archives::unpack(reader, context.store));
  };
  return steps::make_step({.name = inputs.step_name("unpack sysroot tarball"),
                           .definition = {{"tarball", 1}, {"selection", selection.describe()}},
                           .downloads = {*sysroot.tarball},
                           .run = run});
}

StepPtr derived_step(Inputs& inputs, const std::string& what, const StepPtr& files) {
  const auto& target = *inputs.spec.target;
  const auto run = [target, where = inputs.spec.sysroot->where](steps::Context& context) {
    auto sysroot = relocate_sysroot(context.input("files"), context.store).tree;
    try {
      sysroot = derive::derive_sysroot(std::move(sysroot), target, context.store);
    } catch (const store::DamagedStore&) {
      throw;
    } catch (const Error& error) {
      throw where.error(error.what(), error.remedy());
    }
    return relocate_sysroot(std::move(sysroot), context.store).tree;
  };
  return steps::make_step({.name = inputs.step_name(fmt::format("derive glibc {} in {}", target.glibc, what)),
                           .definition = {{"derive", {relocation_revision, derivation_revision}},
                                          {"target", {target.triple, target.glibc}}},
                           .inputs = {{"files", files}},
                           .run = run});
}

StepPtr libc_step(Inputs& inputs, StepPtr files) {
  const auto& spec = inputs.spec;
  if (spec.package_sets.contains("sysroot")) {
    // Known from the lock alone, so that a plan can tell that another library changes no compiler.
    const auto packages = libc_packages(inputs.locked("sysroot"));
    if (!packages.empty()) files = inputs.merged("merge libc packages", "sysroot", packages, "/");
  }
  if (spec.sysroot->derive_glibc) files = derived_step(inputs, "the libc packages", files);
  const auto& target = *spec.target;
  const auto patterns = libc_patterns(*target.architecture);
  const auto run = [patterns, target, where = spec.sysroot->where](steps::Context& context) {
    auto libc = relocate_sysroot(only_libc(context.input("files"), patterns), context.store).tree;
    check_libc(libc, where, target, context.store);
    return libc;
  };
  return steps::make_step({.name = inputs.step_name("libc"),
                           .definition = {{"libc", {relocation_revision, 1}},
                                          {"files", sha256(join(patterns, " ")).hex()},
                                          {"target", {target.triple, target.cpu, target.fpu, target.glibc}}},
                           .inputs = {{"files", files}},
                           .run = run});
}

}  // namespace

StepPtr relocated_sysroot_step(Inputs& inputs, const std::string& what, const StepPtr& files) {
  const auto relocate = [](steps::Context& context) {
    auto relocated = relocate_sysroot(context.input("files"), context.store);
    for (const auto& link : relocated.dropped_links) {
      progress::note(context.step.name + ": dropped a link that dangles or leaves the sysroot: " + link);
    }
    return std::move(relocated.tree);
  };
  return steps::make_step({.name = inputs.step_name(what),
                           .definition = {{"relocate", relocation_revision}},
                           .inputs = {{"files", files}},
                           .run = relocate});
}

Sysroot sysroot_steps(Inputs& inputs) {
  if (!inputs.spec.sysroot) {
    const auto nothing = steps::constant_step(inputs.step_name("no sysroot"), {}, inputs.store);
    return {nothing, nothing};
  }
  const auto files = raw_files(inputs);
  auto whole = relocated_sysroot_step(inputs, "sysroot", files);
  if (inputs.spec.sysroot->derive_glibc) whole = derived_step(inputs, "the sysroot", whole);
  return {whole, libc_step(inputs, files)};
}

}  // namespace rootsmith::recipes
