#include "attest/components.hpp"

#include <fmt/format.h>

#include "net/url.hpp"
#include "oci/reference.hpp"
#include "tree/path.hpp"

namespace rootsmith::attest {
namespace {

std::optional<action::Role> role_of(const lock::Package& package, const std::string& section,
                                    const action::Roles& roles) {
  const auto used = roles.find(section);
  if (used == roles.end()) return std::nullopt;
  std::optional<action::Role> role;
  for (const auto& [digest, its_role] : used->second) {
    // An image stands for its layers.
    if (digest == package.download.sha256 || package.format == lock::Format::oci)
      role = std::max(role, std::optional(its_role));
  }
  return role;
}

std::string conda_qualifiers(const lock::Package& package) {
  const auto file = package.download.file_name();
  const std::string type = file.ends_with(".conda") ? "conda" : "tar.bz2";
  const auto stem = file.substr(0, file.size() - type.size() - 1);
  const auto& mirror = package.download.mirror;
  return fmt::format("build={}{}{}&type={}", net::escape(stem.substr(stem.rfind('-') + 1)),
                     mirror.empty() ? "" : "&channel=" + mirror,
                     package.architecture.empty() ? "" : "&subdir=" + package.architecture, type);
}

// A library from a folder has no pin, so the digest of its tree stands for one.
Component local_component(const std::string& section, const PlannedBuild& build) {
  const auto& spec = build.spec;
  const auto library =
      std::ranges::find(spec.libraries, section, [](const auto& one) { return one.build.section; });
  Component component{section,
                      {.format = lock::Format::source,
                       .name = library->name,
                       .version = join(library->build.settings.words("VERSION", {}), "")},
                      spec.origins.at(section)};
  const auto& place = component.package.download.url = spec.checkouts.at(section).place;
  for (const auto& output : build.graph.outputs) {
    for (const auto* step : action::in_order({output.step})) {
      if (!step->local_tree() || step->builtin()->parameters.at("place") != place) continue;
      component.package.download.sha256 = *step->local_tree();
      component.contained_in.push_back(output.name);
    }
  }
  return component;
}

}  // namespace

std::string Component::package_url() const {
  const auto& download = package.download;
  const auto name =
      net::escape(package.name) + (package.version.empty() ? "" : "@" + net::escape(package.version));
  // "centos" for centos-vault.
  const auto vendor =
      download.mirror.empty() ? "unknown" : download.mirror.substr(0, download.mirror.find('-'));
  const auto architecture = package.architecture.empty() ? "" : "?arch=" + net::escape(package.architecture);
  switch (package.format) {
    case lock::Format::deb:
      return fmt::format("pkg:deb/{}/{}{}", vendor, name, architecture);
    case lock::Format::rpm:
      return fmt::format("pkg:rpm/{}/{}{}", vendor, name, architecture);
    case lock::Format::conda:
      return fmt::format("pkg:conda/{}?{}", name, conda_qualifiers(package));
    case lock::Format::oci:
      return fmt::format("pkg:oci/{}@{}?repository_url={}", package.name.substr(package.name.rfind('/') + 1),
                         net::escape(package.version), net::escape(package.name));
    default:
      return fmt::format("pkg:generic/{}?checksum=sha256%3A{}", name, download.sha256.hex());
  }
}

std::string Component::cpe() const {
  if (origin.cpe.empty() || package.format != lock::Format::source || package.version.empty()) return "";
  // Debian's revision, and what it adds for a repacked tarball, are no part of the upstream version.
  const auto upstream = package.version.substr(0, package.version.find_first_of("+~-"));
  return fmt::format("cpe:2.3:a:{}:{}:*:*:*:*:*:*:*", origin.cpe, upstream);
}

std::vector<Component> components_of(const PlannedBuild& build) {
  const auto& spec = build.spec;
  auto sections = build.lock.sections;
  if (spec.sysroot && spec.sysroot->tarball) {
    sections["sysroot"].packages = {
        {.format = lock::Format::source, .name = "sysroot", .download = *spec.sysroot->tarball}};
  }
  std::map<const action::Output*, action::Roles> roles;
  for (const auto& output : build.graph.outputs) roles[&output] = roles_in(output);
  std::vector<Component> components;
  for (const auto& [name, section] : sections) {
    const auto origin = spec.origins.contains(name) ? spec.origins.at(name) : spec::Origin{};
    for (const auto& package : section.packages) {
      Component component{name, package, origin};
      if (package.format == lock::Format::oci) {
        if (package.version.empty()) continue;
        component.package.name = oci::Reference::parse(spec.base->reference).repository();
      }
      if (!origin.name.empty()) component.package.name = origin.name;
      const bool linked = tree::Patterns(origin.linked).match(package.name);
      for (const auto& [output, its_roles] : roles) {
        const auto role = role_of(package, name, its_roles);
        if (!role) continue;
        const bool ships = role == action::Role::content || (linked && output->name == "release");
        (ships ? component.contained_in : component.needed_for).push_back(output->name);
      }
      if (!component.contained_in.empty() || !component.needed_for.empty()) components.push_back(component);
    }
  }
  for (const auto& checkout : spec.checkouts) {
    if (auto local = local_component(checkout.first, build); !local.contained_in.empty())
      components.push_back(local);
  }
  return components;
}

}  // namespace rootsmith::attest
