#include "attest/components.hpp"

#include <fmt/format.h>

#include "lock/sources.hpp"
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

// In an RPM's package URL, the epoch is a qualifier and not part of the version.
std::string rpm_name(const lock::Package& package) {
  const auto colon = package.version.find(':');
  Strings qualifiers;
  if (!package.architecture.empty()) qualifiers.push_back("arch=" + net::escape(package.architecture));
  if (colon != std::string::npos) qualifiers.push_back("epoch=" + package.version.substr(0, colon));
  return net::escape(package.name) + "@" + net::escape(package.version.substr(colon + 1)) +
         (qualifiers.empty() ? "" : "?" + join(qualifiers, "&"));
}

// A source that is used without Debian's patches is described by upstream's version alone.
void describe_source(const spec::Source& source, const lock::Package* patches, Component& component) {
  if (!source.repository) return;
  if (patches == nullptr) {
    component.package.version = lock::upstream_version(component.package.version);
    return;
  }
  component.patches = patches->download;
  component.source_package = source.package;
  component.suite = source.repository->suite;
}

// `held` lists the packages that a release has code from, by output and section. "*" stands for all that the
// recipe lists as `linked`.
bool is_held(const Json& held, const action::Output& output, const Component& component,
             const std::string& package) {
  const auto names = held.value(output.name, Json::object()).value(component.section, Strings());
  return std::ranges::count(names, package) > 0 ||
         (std::ranges::count(names, "*") > 0 &&
          (component.origin.linked.empty() || tree::Patterns(component.origin.linked).match(package)));
}

// A library from a folder has no pin, so the digest of its tree stands for one.
Component local_component(const std::string& section, const PlannedBuild& build, const Json& held) {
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
      const bool is_linked =
          output.kind == action::OutputKind::release || output.kind == action::OutputKind::wheels;
      const bool ships = !is_linked || is_held(held, output, component, library->name);
      (ships ? component.contained_in : component.needed_for).push_back(output.name);
    }
  }
  return component;
}

// A dependency that the release and the wheels share becomes one component.
void add_dependencies(const PlannedBuild& build, const Json& held, std::vector<Component>& components) {
  std::map<std::string, Component> found;
  for (const auto& output : build.graph.outputs) {
    if (!build.dependencies.contains(output.kind)) continue;
    for (const auto& each : build.dependencies.at(output.kind)) {
      const Component fresh{.section = "dependencies",
                            .package = {.format = lock::Format::source,
                                        .name = each.name,
                                        .version = each.version,
                                        .download = {.sha256 = each.checksum.value_or(Digest{})}},
                            .dependency = each};
      auto& component = found.emplace(fresh.package_url(), fresh).first->second;
      auto& kinds =
          is_held(held, output, component, each.fact()) ? component.contained_in : component.needed_for;
      if (std::ranges::count(kinds, output.name) == 0) kinds.push_back(output.name);
    }
  }
  for (const auto& [url, component] : found) components.push_back(component);
}

std::string package_url_of(const dependencies::Dependency& dependency) {
  auto url =
      net::join_url("pkg:" + dependency.ecosystem, dependency.name) + "@" + net::escape(dependency.version);
  if (dependency.commit.empty()) return url;
  return url + "?vcs_url=" + net::escape("git+" + dependency.repository + "@" + dependency.commit);
}

}  // namespace

std::string Component::package_url() const {
  if (dependency) return package_url_of(*dependency);
  const auto& download = package.download;
  const auto name =
      net::escape(package.name) + (package.version.empty() ? "" : "@" + net::escape(package.version));
  // "centos" for centos-vault.
  const auto vendor =
      download.mirror.empty() ? "unknown" : download.mirror.substr(0, download.mirror.find('-'));
  const auto architecture = package.architecture.empty() ? "" : "?arch=" + net::escape(package.architecture);
  if (patches) {
    return fmt::format("pkg:deb/debian/{}@{}?arch=source&distro={}", net::escape(source_package),
                       net::escape(package.version), net::escape(suite));
  }
  switch (package.format) {
    case lock::Format::deb:
      return fmt::format("pkg:deb/{}/{}{}", vendor, name, architecture);
    case lock::Format::rpm:
      return fmt::format("pkg:rpm/{}/{}", vendor, rpm_name(package));
    case lock::Format::conda:
      return fmt::format("pkg:conda/{}?{}", name, conda_qualifiers(package));
    case lock::Format::oci:
      return fmt::format("pkg:oci/{}@{}?repository_url={}", package.name.substr(package.name.rfind('/') + 1),
                         net::escape(package.version), net::escape(package.name));
    default:
      return fmt::format("pkg:generic/{}?checksum=sha256%3A{}", name, download.sha256.hex());
  }
}

Strings Component::cpes() const {
  if (package.format != lock::Format::source || package.version.empty()) return {};
  Strings names;
  for (const auto& product : origin.cpes)
    names.push_back(
        fmt::format("cpe:2.3:a:{}:{}:*:*:*:*:*:*:*", product, lock::upstream_version(package.version)));
  return names;
}

std::vector<Component> components_of(const PlannedBuild& build, const Json& held) {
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
    const auto* patches = lock::patches_in(section);
    for (const auto& package : section.packages) {
      if (&package == patches) continue;
      Component component{name, package, origin};
      if (spec.sources.contains(name)) describe_source(spec.sources.at(name), patches, component);
      if (package.format == lock::Format::oci) {
        if (package.version.empty()) continue;
        component.package.name = oci::Reference::parse(spec.base->reference).repository();
      }
      if (!origin.name.empty()) component.package.name = origin.name;
      for (const auto& [output, its_roles] : roles) {
        const auto role = role_of(package, name, its_roles);
        if (!role) continue;
        const bool ships = role == action::Role::content || is_held(held, *output, component, package.name);
        (ships ? component.contained_in : component.needed_for).push_back(output->name);
      }
      if (!component.contained_in.empty() || !component.needed_for.empty()) components.push_back(component);
    }
  }
  for (const auto& checkout : spec.checkouts) {
    const auto local = local_component(checkout.first, build, held);
    if (!local.contained_in.empty() || !local.needed_for.empty()) components.push_back(local);
  }
  add_dependencies(build, held, components);
  return components;
}

}  // namespace rootsmith::attest
