#include "spec/release_section.hpp"

#include <fmt/format.h>

#include "spec/inputs.hpp"
#include "spec/package_set.hpp"
#include "spec/sections.hpp"
#include "tree/path.hpp"

namespace rootsmith::spec {
namespace {

Variables about_release(const Value& section, const Spec& spec) {
  const auto first_line = spec.description.substr(0, spec.description.find('\n'));
  return {{"SUMMARY", {section["summary"].text_or(first_line.empty() ? spec.base_name : first_line)}},
          {"LICENCE", word_or_none(section["licence"].text)},
          {"MAINTAINER", word_or_none(section["maintainer"].text)},
          {"HOMEPAGE", word_or_none(section["homepage"].text)}};
}

void read_packages(const Value& section, Spec& spec) {
  auto& packages = spec.release->packages;
  if (!section["packages"]) packages = {"tar"};
  for (const auto& form : section["packages"].items) {
    if (std::ranges::count(packages, form.text) > 0) continue;
    packages.push_back(form.text);
    const auto& machine = release_machine(spec);
    if ((form.text == "deb" && machine.debian.empty()) || (form.text == "rpm" && machine.rpm.empty()))
      throw form.where.error(fmt::format("{} has no name for {}", form.text, machine.name), "Remove it.");
    if (form.text != "tar")
      add_inputs(use_of(spec, "release", {.where = form.where}).at_step(form.text), {.where = form.where},
                 spec);
  }
  if (packages.empty() && spec.release->artifacts.empty())
    throw section["packages"].where.error("release.packages is empty", "List some of tar, zip, deb and rpm.");
}

}  // namespace

const target::Architecture& release_machine(const Spec& spec) {
  return spec.target ? *spec.target->architecture : *spec.rootfs->architecture;
}

void read_release(const Value& root, Spec& spec) {
  const auto& section = root["release"];
  if (!spec.rootfs) require_section(root, section, "rootfs", "extends: centos7-aarch64");
  auto& release = spec.release.emplace(Release{.source = read_checkout(section, "source", "source"),
                                               .command = section["command"].text,
                                               .env = section["env"].text_map(),
                                               .collect = section["collect"].texts(),
                                               .root = tree::normalize(section["root"].text),
                                               .artifacts = section["artifacts"].texts(),
                                               .test = section["test"].text,
                                               .version = section["version"].text,
                                               .about = about_release(section, spec),
                                               .prefix = section["prefix"].text,
                                               .gzip = section["compression"].text == "gzip",
                                               .split_debug = section["split_debug"].flag_or(false),
                                               .bundle = section["bundle"].flag_or(false),
                                               .library_path = section["library_path"].texts(),
                                               .allow_functions = section["allow_functions"].texts(),
                                               .allow_files = section["allow_files"].texts(),
                                               .where = section.where});
  if (!section["collect"] && !release.root.empty()) release.collect = {tree::as_pattern(release.root)};
  if (!section["collect"] && release.collect.empty() && release.artifacts.empty())
    throw section.where.error("release lacks the key 'collect'",
                              "List the files to release, or give 'root'.");
  if (section["collect"] && release.collect.empty())
    throw section["collect"].where.error("release.collect is empty", "List the files to release.");
  for (const auto* key : {"bundle", "split_debug"}) {
    if (section[key].flag_or(false) && (!spec.has_compiler() || spec.is_native()))
      throw section[key].where.error(fmt::format("release.{} needs a cross toolchain", key),
                                     "For example: extends: rhel8/aarch64");
  }
  if (!release.collect.empty()) return read_packages(section, spec);
  for (const auto* key : {"packages", "test"}) {
    if (section[key])
      throw section[key].where.error(fmt::format("release.{} needs 'collect' or 'root'", key));
  }
}

}  // namespace rootsmith::spec
