#include "attest/components.hpp"

#include <fmt/format.h>

#include "net/url.hpp"
#include "oci/reference.hpp"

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
    for (const auto& package : section.packages) {
      Component component{name, package};
      if (package.format == lock::Format::oci) {
        if (package.version.empty()) continue;
        component.package.name = oci::Reference::parse(spec.base->reference).repository();
      }
      for (const auto& [output, its_roles] : roles) {
        if (const auto role = role_of(package, name, its_roles))
          (role == action::Role::content ? component.contained_in : component.needed_for)
              .push_back(output->name);
      }
      if (!component.contained_in.empty() || !component.needed_for.empty()) components.push_back(component);
    }
  }
  return components;
}

}  // namespace rootsmith::attest
