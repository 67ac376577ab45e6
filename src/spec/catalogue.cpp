#include "spec/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "spec/package_set.hpp"
#include "spec/schema.hpp"
#include "spec/shipped.hpp"
#include "spec/suggest.hpp"
#include "spec/validate.hpp"

namespace rootsmith::spec {
namespace {

std::vector<fs::path> shipped_patches(const std::string& name, const std::string& version) {
  std::vector<fs::path> patches;
  const auto folder = shipped_file("../patches") / name / version;
  if (!fs::is_directory(folder)) return patches;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".patch") patches.push_back(entry.path());
  }
  std::ranges::sort(patches);
  return patches;
}

// The newest entry that is no newer than `version`, or else the oldest. They are listed oldest first.
const Value& nearest_entry(const Value& versions, const std::string& version) {
  const auto* nearest = &versions.items.front();
  for (const auto& entry : versions.items) {
    if (compare_versions(entry.key, version) <= 0) nearest = &entry;
  }
  return *nearest;
}

std::string level_of(const std::string& cpu) { return cpu.substr(0, cpu.find('+')); }

void check_known(const Value& value, const std::string& word, const Strings& known,
                 const target::Architecture& architecture) {
  if (std::ranges::count(known, word) > 0) return;
  throw value.where.error(
      fmt::format("target.{}: '{}' is not known for {}", value.key, word, architecture.name),
      known.empty() ? "Remove it; null removes an inherited value." : suggest(word, known));
}

}  // namespace

Catalogue::Catalogue() : root_(read_yaml(shipped_file("common/catalogue.yaml"))) {
  validate(root_, catalogue_schema());
  check_complete(root_, catalogue_schema());
}

Source Catalogue::source(const std::string& name, const std::string& version, const Location& where) const {
  const auto& entry = root_["sources"][name][version];
  if (!entry) {
    Strings known;
    for (const auto& other : root_["sources"][name].items) known.push_back(other.key);
    throw where.error(fmt::format("{} {} is not in the catalogue", name, version),
                      suggest(version, known) + " For another, add 'source: {url: ..., sha256: ...}'.");
  }
  return {.repository = read_repository(entry["repository"]),
          .package = entry["package"].text,
          .package_version = version,
          .inner = entry["inner"].text,
          .exclude = entry["exclude"].texts(),
          .patches = shipped_patches(name, version),
          .where = where};
}

Source Catalogue::source_for(const Value& section, const std::string& name, const Value& version) const {
  if (section["source"]) return read_own_source(section);
  auto listed = source(name, listed_version(name, version.text), version.where);
  for (const auto& patch : section["patches"].items) listed.patches.push_back(regular_file(patch));
  return listed;
}

Source Catalogue::library_source(const Value& library) const {
  return source_for(library, "llvm-project", library["llvm"]["version"]);
}

std::map<std::string, Source> Catalogue::sources(const Value& section) const {
  const auto& version = section["version"];
  std::map<std::string, Source> all{{section.key, source_for(section, section.key, version)}};
  const auto& entry = nearest_entry(root_["sources"][section.key], version.text);
  for (const auto& library : entry["needs"].items) {
    all[library.key] = source(library.key, library.text, library.where);
  }
  return all;
}

std::string Catalogue::listed_version(const std::string& name, const std::string& given) const {
  if (!name.starts_with("llvm")) return given;
  for (const auto& entry : root_["sources"][name].items) {
    if (entry.key.starts_with(given + ".")) return entry.key;
  }
  return given;
}

std::string Catalogue::whole_version(const Value& section) const {
  const auto& given = section["version"].text;
  return section["source"] ? given : listed_version(section.key, given);
}

PackageSet Catalogue::tool(const std::string& name) const {
  return read_package_set(root_["tools"][name], target::build_architecture());
}

void Catalogue::check_cpu(const Value& target_section, const target::Architecture& architecture) const {
  const auto& known = root_["cpus"][architecture.name];
  if (const auto& fpu = target_section["fpu"])
    check_known(fpu, fpu.text, known["fpus"].texts(), architecture);
  const auto& cpu = target_section["cpu"];
  if (!cpu) return;
  check_known(cpu, level_of(cpu.text), known["levels"].texts(), architecture);
  for (auto plus = cpu.text.find('+'); plus != std::string::npos; plus = cpu.text.find('+', plus + 1)) {
    const auto feature = level_of(cpu.text.substr(plus + 1, 100));
    check_known(cpu, feature.substr(feature.starts_with("no") ? 2 : 0), known["features"].texts(),
                architecture);
  }
}

void Catalogue::check_knows_cpu(const Value& section, const Value& cpu) const {
  const auto levels = root_["cpus"]["aarch64"]["levels"].texts();
  const auto wanted = std::ranges::find(levels, level_of(cpu.text));
  const auto knows = [&](const Value& entry) {
    return wanted <= std::ranges::find(levels, entry["newest_aarch64"].text);
  };
  const auto& versions = root_["sources"][section.key];
  const auto& version = section["version"].text;
  if (wanted == levels.end() || !versions[version] || knows(versions[version])) return;
  const auto newer = std::ranges::find_if(versions.items, knows);
  throw cpu.where.error(fmt::format("{} {} does not know {}", section.key, version, *wanted),
                        newer == versions.items.end()
                            ? ""
                            : fmt::format("{0} {1} does: set {0}.version to it.", section.key, newer->key));
}

}  // namespace rootsmith::spec
