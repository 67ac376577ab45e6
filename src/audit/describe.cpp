#include "audit/describe.hpp"

#include <algorithm>

#include "audit/audit.hpp"
#include "audit/linkage.hpp"
#include "base/pattern.hpp"
#include "target/libc_history.hpp"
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

Strings loader_folders(const Input& root, const target::Architecture& architecture, const Strings& usual) {
  const auto& libc = architecture.libc;
  if (libc.is_usual || target::LibcHistory::of(libc).folders.empty()) {
    auto folders = root.configured_folders();
    append(folders, usual);
    return folders;
  }
  // Such a loader has a list of its own, which replaces the default.
  const auto loader = tree::name_of(architecture.loader);
  const auto list = root.locate("etc/" + loader.substr(0, loader.find(".so")) + ".path");
  if (!list) return target::LibcHistory::of(libc).folders;
  return split(replace_all(collect([&](const Sink& sink) { root.read(*list, sink); }), "\n", ":"), ':');
}

std::string libc_version_of(const Input& root, const target::Architecture& architecture,
                            const Strings& folders) {
  // A graph does not record where a libc states its version.
  const auto& known = target::Table::shipped().libcs();
  const auto libc = std::ranges::find(known, architecture.libc.name, &target::Libc::name);
  if (libc == known.end()) return {};
  if (libc->version_file.empty()) return version_in_libc(root, root.locate("." + architecture.loader), *libc);
  Linkages linkages;
  for (const auto& folder : folders) {
    const auto file = root.locate("./" + folder + "/" + libc->version_file);
    const auto* library = file ? linkages.at({&root, *file}) : nullptr;
    if (library != nullptr && library->is_for(architecture)) return version_in_libc(root, file, *libc);
  }
  return {};
}

target::System describe_system(const Input& root, const std::string& name) {
  const UsageError no_system(name + ": it has no libc and loader, so it is no system",
                             "Name a known system, a system's file, a root filesystem or an image.");
  const auto* architecture = root.own_architecture();
  if (architecture == nullptr) throw UsageError(no_system);
  target::System system{.name = name, .source = "The files of " + name, .libc = architecture->libc};
  target::Platform platform{.target = baseline(*architecture), .page_size = architecture->page_size};
  const auto folders = loader_folders(root, *architecture, usual_folders(*architecture));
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
      if (!target::glibc_libraries().contains(soname) && soname != tree::name_of(architecture->loader))
        platform.libraries.try_emplace(soname, newest_versions(*library));
    }
  }
  system.libc_version = libc_version_of(root, *architecture, folders);
  if (system.libc_version.empty()) throw UsageError(no_system);
  if (system.libc.is_usual) platform.target.glibc = system.libc_version;
  system.platforms = {platform};
  return system;
}

}  // namespace rootsmith::audit
