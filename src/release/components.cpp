#include "release/components.hpp"

#include <fmt/format.h>

#include "net/url.hpp"
#include "oci/reference.hpp"
#include "recipes/compilers.hpp"

namespace rootsmith::release {
namespace {

bool output_contains(const std::string& kind, const std::string& section, const spec::Spec& spec) {
  if (kind == section) return true;
  if (section.starts_with("build-")) return false;
  if (section == "rootfs" || section == "base") return kind == "rootfs" || kind == "image";
  if (section == "llvm-sdk") return kind == "image";
  if (section == "emulator" && (!spec.has_compiler() || recipes::is_native(spec))) return false;
  for (const auto& library : spec.libraries) {
    if (library.section() != section) continue;
    if (library.own_tarball) return false;
    if (kind == "sysroot") return true;
  }
  return kind == "toolchain" || (kind == "image" && spec.has_toolchain());
}

bool output_needs(const std::string& kind, const std::string& section) {
  if (kind == "release") return true;
  if (kind.starts_with("library-")) return section != "rootfs" && section != "base" && section != "llvm-sdk";
  if (section == "emulator" && kind == "rootfs") return true;
  return (section.starts_with("build-") || section == "emulator") && (kind == "toolchain" || kind == "image");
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

std::vector<Component> components_of(const Graph& graph) {
  const auto& spec = graph.job->spec;
  auto sections = graph.job->lock.sections;
  if (spec.sysroot && spec.sysroot->tarball) {
    sections["sysroot"].packages = {
        {.format = lock::Format::source, .name = "sysroot", .download = *spec.sysroot->tarball}};
  }
  std::vector<Component> components;
  for (const auto& [name, section] : sections) {
    Component role{.section = name};
    for (const auto& output : graph.outputs) {
      if (output_contains(output.kind, name, spec)) {
        role.contained_in.push_back(output.kind);
      } else if (output_needs(output.kind, name)) {
        role.needed_for.push_back(output.kind);
      }
    }
    if (role.contained_in.empty() && role.needed_for.empty()) continue;
    for (const auto& package : section.packages) {
      role.package = package;
      if (package.format == lock::Format::oci) {
        // The image's digest stands for its layers.
        if (package.version.empty()) continue;
        role.package.name = oci::Reference::parse(spec.base->reference).repository();
      }
      components.push_back(role);
    }
  }
  return components;
}

}  // namespace rootsmith::release
