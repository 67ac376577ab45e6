#include "base/pattern.hpp"
#include "builtins/functions.hpp"
#include "builtins/parameters.hpp"
#include "packages/deb/control.hpp"
#include "packages/deb/database.hpp"
#include "packages/rpm/database.hpp"
#include "packages/rpm/header.hpp"

namespace rootsmith::builtins {
namespace {

std::string text_at(const tree::Tree& files, const std::string& path, const tree::Contents& contents) {
  const auto* file = files.follow(path);
  return file != nullptr && file->kind == tree::Kind::file ? contents.read_text(file->content.digest) : "";
}

Json system_named_in(const tree::Tree& system, const Context& context) {
  const auto text = "\n" + text_at(system, "etc/os-release", context.contents) + "\n" +
                    text_at(system, "usr/lib/os-release", context.contents);
  const auto id = Pattern("\nID=[\"']?([a-z0-9._-]+)").groups(text);
  const auto version = Pattern("\nVERSION_ID=[\"']?([a-z0-9._-]+)").groups(text);
  const auto named = id.empty() || version.empty() ? context.words("assumed") : Strings{id[1], version[1]};
  return named.empty() ? Json() : Json{{"name", named.at(0)}, {"version", named.at(1)}};
}

// "Source: glibc (2.36-9)" has a version only where that is not the package's.
Json describe_deb(const std::string& control) {
  const packages::deb::Stanza stanza(control);
  auto source = split(replace_all(replace_all(std::string(stanza["Source"]), "(", " "), ")", ""), ' ');
  if (source.empty()) source.emplace_back(stanza["Package"]);
  source.emplace_back(stanza["Version"]);
  return {{"format", "deb"},
          {"name", stanza["Package"]},
          {"version", stanza["Version"]},
          {"arch", stanza["Architecture"]},
          {"source", source[0]},
          {"source_version", source[1]}};
}

void add_source_of_rpm(const std::string& headers, Json& package) {
  const auto parts =
      Pattern("^(.+)-([^-]+-[^-]+)\\.(no)?src\\.rpm$").groups(packages::rpm::source_file(headers));
  if (parts.empty()) return;
  // The source RPM's file name lacks the epoch, so take it from the package's version.
  const auto version = package["version"].get<std::string>();
  package.update(
      {{"source", parts[1]}, {"source_version", version.substr(0, version.find(':') + 1) + parts[2]}});
}

// apk's database is in paragraphs too, with a letter for each field's name.
void add_alpine_packages(const std::string& database, Json& found) {
  for (const auto paragraph : packages::deb::split_stanzas(database)) {
    std::map<char, std::string> fields;
    for (const auto& line : split(paragraph, '\n')) fields.emplace(line[0], line.substr(line.find(':') + 1));
    found.push_back({{"format", "apk"},
                     {"name", fields['P']},
                     {"version", fields['V']},
                     {"arch", fields['A']},
                     {"source", fields['o']},
                     {"source_version", fields['V']}});
  }
}

}  // namespace

tree::Tree inventory(Context& context) {
  const auto system = context.take("system");
  Json pinned = Json::object();
  Strings with_scripts;
  auto download = context.downloads.begin();
  for (const auto& [package, unpacked] : take_packages(context)) {
    auto& described = pinned[package.name] = package_json(package);
    bool has_script = unpacked.find("control/preinst") != nullptr ||
                      unpacked.find("control/postinst") != nullptr ||
                      unpacked.find("data/bin/." + package.name + "-post-link.sh") != nullptr;
    if (package.format == lock::Format::deb)
      described = describe_deb(text_at(unpacked, "control/control", context.contents));
    if (package.format == lock::Format::rpm) {
      const auto headers = packages::rpm::read_headers(*download++);
      add_source_of_rpm(headers, described);
      has_script = packages::rpm::has_install_script(headers);
    }
    if (has_script) with_scripts.push_back(package.name);
  }
  auto others = Json::array();
  for (const auto& control : packages::deb::installed_packages(system, context.contents)) {
    if (auto described = describe_deb(control); !pinned.contains(described["name"]))
      others.push_back(described);
  }
  add_alpine_packages(text_at(system, "lib/apk/db/installed", context.contents), others);
  return context.only_file("inventory.json", pretty({{"system", system_named_in(system, context)},
                                                     {"pinned", pinned},
                                                     {"others", others},
                                                     {"with_scripts", with_scripts}}));
}

}  // namespace rootsmith::builtins
