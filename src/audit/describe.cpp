#include <algorithm>

#include "audit/audit.hpp"
#include "audit/linkage.hpp"
#include "base/pattern.hpp"
#include "tree/path.hpp"

namespace rootsmith::audit {
namespace {

// No libc has its version in a table.
std::string version_in_libc(const Input& root, const std::optional<std::string>& file,
                            const target::Libc& libc) {
  if (!file || libc.version_mark.empty()) return {};
  const Pattern version(libc.version_pattern);
  const auto whole = root.read_binary(*file);
  const auto bytes = whole.view;
  for (auto at = bytes.find(libc.version_mark); at != bytes.npos;
       at = bytes.find(libc.version_mark, at + 1)) {
    const auto start = bytes.rfind('\0', at) + 1;
    const std::string text(bytes.substr(start, std::min<std::size_t>(bytes.find('\0', at) - start, 200)));
    if (const auto found = version.groups(text); found.size() > 1) return found[1];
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
      if (soname == system.libc.version_file) system.libc_version = version_in_libc(root, file, system.libc);
      if (!target::glibc_libraries().contains(soname) && soname != tree::name_of(architecture->loader))
        platform.libraries.try_emplace(soname, newest_versions(*library));
    }
  }
  if (system.libc.version_file.empty())
    system.libc_version = version_in_libc(root, root.locate(architecture->loader), system.libc);
  if (system.libc_version.empty()) throw UsageError(no_system);
  if (system.libc.is_usual) platform.target.glibc = system.libc_version;
  system.platforms = {platform};
  return system;
}

}  // namespace rootsmith::audit
