#include "audit/inputs/wheel.hpp"

#include <fmt/format.h>

#include "base/pattern.hpp"
#include "tree/path.hpp"

namespace rootsmith::audit {
namespace {

// NAME-VERSION[-BUILD]-PYTHON-ABI-PLATFORM, or nothing.
Strings parts_of_wheel_name(const std::string& file_name) {
  auto parts = split(fs::path(file_name).stem().string(), '-');
  return file_name.ends_with(".whl") && (parts.size() == 5 || parts.size() == 6) ? parts : Strings();
}

// The folder of lib/ that the wheel's Python has. Empty if it serves several.
std::string python_folder(const std::string& file_name) {
  static const Pattern one_python("-cp3([0-9]+)(t?)[a-z]*-[^-]*$");
  const auto found = one_python.groups(file_name);
  return found.empty() ? "" : "python3." + found[1] + found[2];
}

// Empty for the folders that only sort the rest.
std::string installed_path(const std::string& path, const tree::Entry& entry) {
  static const std::map<std::string, std::string> folders{{"platlib", site_packages},
                                                          {"purelib", site_packages},
                                                          {"scripts", "bin"},
                                                          {"headers", "include"},
                                                          {"data", ""}};
  const auto parts = split(path, '/');
  if (!parts[0].ends_with(".data")) return tree::join_path(site_packages, path);
  const auto folder = parts.size() > 2 ? folders.find(parts[1]) : folders.end();
  if (folder != folders.end())
    return tree::join_path(folder->second, join({parts.begin() + 2, parts.end()}, "/"));
  if (entry.kind == tree::Kind::directory) return "";
  throw Error(fmt::format("pip has no place for {}", path),
              fmt::format("Move it into one of {}/{{platlib,purelib,scripts,headers,data}}.", parts[0]));
}

}  // namespace

std::string wheel_metadata(const tree::Tree& files) {
  for (const auto& [path, entry] : files.entries()) {
    if (path.ends_with(".dist-info/WHEEL") && std::ranges::count(path, '/') == 1)
      return tree::parent_of(path);
  }
  return "";
}

Package describe_wheel(const std::string& file_name, const std::string& metadata_folder,
                       std::string_view wheel_file) {
  const auto parts = parts_of_wheel_name(file_name);
  const auto& named = parts.empty() ? metadata_folder : file_name;
  Package package{.kind = Package::Kind::wheel, .name = lower_case(named.substr(0, named.find('-')))};
  if (!parts.empty()) package.platforms = split(lower_case(parts.back()), '.');
  for (const auto& line : parts.empty() ? split(wheel_file, '\n') : Strings()) {
    if (line.starts_with("Tag:"))
      append(package.platforms, split(trim(line.substr(line.rfind('-') + 1)), '.'));
  }
  return package;
}

void install_wheel(Input& wheel, const std::string& file_name) {
  tree::Tree installed;
  installed.put(site_packages, tree::Entry::directory());
  // A wheel for one Python shares its folder with those for any.
  if (const auto folder = python_folder(file_name); !folder.empty())
    installed.put("lib/" + folder, tree::Entry::link(tree::name_of(tree::parent_of(site_packages))));
  std::map<std::string, std::string> origins;
  for (const auto& [path, entry] : wheel.tree().entries()) {
    if (const auto place = installed_path(path, entry); !place.empty())
      origins[installed.put(place, entry)] = path;
  }
  wheel.rearrange(std::move(installed), std::move(origins));
  wheel.place = Input::Place::site_packages;
}

tree::Tree without_links(tree::Tree files, tree::Contents& contents) {
  for (const auto& [path, entry] : tree::Tree::Entries(files.entries())) {
    if (entry.kind == tree::Kind::link) files.put(path, tree::Entry::file(contents.add_text(entry.target)));
  }
  return files;
}

}  // namespace rootsmith::audit
