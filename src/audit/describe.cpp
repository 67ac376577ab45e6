#include <algorithm>

#include "audit/audit.hpp"
#include "audit/linkage.hpp"
#include "base/pattern.hpp"
#include "tree/path.hpp"

namespace rootsmith::audit {
namespace {

// Neither libc has its version in a table.
std::string version_in_libc(std::string_view bytes, target::Libc libc) {
  static const Pattern of_glibc("release version ([0-9]+\\.[0-9]+)");
  static const Pattern of_musl("^(1\\.[0-9]\\.[0-9]+)$");
  const bool is_musl = libc == target::Libc::musl;
  const auto start = is_musl ? std::string("\0001.", 3) : std::string(" release version ");
  for (auto at = bytes.find(start); at != std::string_view::npos; at = bytes.find(start, at + 1)) {
    const std::string text(bytes.substr(at + 1, 32));
    if (const auto found = (is_musl ? of_musl : of_glibc).groups(text); !found.empty()) return found[1];
  }
  return {};
}

Strings newest_versions(const Linkage& library) {
  std::map<std::string, std::string> by_family;
  for (const auto& version : library.versions) {
    auto& newest = by_family[target::split_version(version).first];
    if (newest.empty() || is_earlier_version(newest, version)) newest = version;
  }
  Strings versions;
  for (const auto& each : by_family) {
    if (each.second != library.soname && !each.second.ends_with("_PRIVATE")) versions.push_back(each.second);
  }
  return versions;
}

}  // namespace

target::System describe_system(const Input& root, const std::string& name) {
  const UsageError no_system(name + ": it has no libc and loader, so it is no system",
                             "Name a known system, a system's file, a root filesystem or an image.");
  const auto* architecture = root.own_architecture();
  if (architecture == nullptr) throw UsageError(no_system);
  target::System system{.name = name, .source = "The files of " + name, .libc = architecture->libc};
  target::Platform platform{.target = baseline(*architecture), .page_size = architecture->page_size};
  auto folders = root.configured_folders();
  append(folders, usual_folders(*architecture));
  Linkages linkages;
  for (const auto& folder : folders) {
    const auto real = root.tree().resolve(folder);
    if (!real || root.tree().find(*real) == nullptr || std::ranges::count(platform.folders, folder) > 0)
      continue;
    platform.folders.push_back(folder);
    const auto files = root.tree().subtree(*real);
    for (const auto& item : files.entries()) {
      const auto& soname = item.first;
      const auto file =
          soname.find('/') == std::string::npos ? root.locate(*real + "/" + soname) : std::nullopt;
      const auto* library =
          file && soname.find(".so") != std::string::npos ? linkages.at({&root, *file}) : nullptr;
      if (library == nullptr || library->soname != soname || !library->is_for(*architecture)) continue;
      if (soname == "libc.so.6")
        system.libc_version = version_in_libc(root.read_binary(*file).view, system.libc);
      if (!target::glibc_libraries().contains(soname) && soname != tree::name_of(architecture->loader))
        platform.libraries.try_emplace(soname, newest_versions(*library));
    }
  }
  if (const auto loader = root.locate(architecture->loader); loader && system.libc == target::Libc::musl)
    system.libc_version = version_in_libc(root.read_binary(*loader).view, system.libc);
  if (system.libc_version.empty()) throw UsageError(no_system);
  if (system.libc == target::Libc::glibc) platform.target.glibc = system.libc_version;
  system.platforms = {platform};
  return system;
}

}  // namespace rootsmith::audit
