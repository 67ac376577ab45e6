#include <fmt/format.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/pattern.hpp"
#include "target/system.hpp"
#include "yaml/overlay.hpp"
#include "yaml/validate.hpp"

namespace rootsmith::target {
namespace {

yaml::Shape system_shape(const Table& targets) {
  using namespace yaml::shapes;
  const auto version = numeric(text("^[0-9]+(\\.[0-9]+)+$", "a version, such as 2.17"));
  const auto libraries = field("libraries", map_of(words()), "By soname, its newest symbol versions");
  const auto port = record({
      field("cpu", text(), "The baseline, if above the architecture's oldest"),
      field("fpu", text(), "The same for 32-bit ARM's FPU"),
      field("kernel", version, "The oldest Linux, if not the system's"),
      field("page_size", number(), "The largest that its kernels use, if not the architecture's"),
      libraries,
  });
  auto shape = record({
      required("schema", format_version(), "The version of this format: 1"),
      field("extends", text(), "A system's file or name to start from"),
      field("description", text(), "One line about the system"),
      field("source", text(), "Where the figures come from"),
      field("aliases", words(), "Other names for it"),
      field("policy", flag(), "It is a rule, such as manylinux, and no distribution"),
      field("kernel", version, "The oldest Linux"),
      field("folders", list_of(text("^/", "an absolute path")), "Where its loader looks"),
      libraries,
      field("releases",
            map_of(numeric(
                text("^[0-9][0-9A-Za-z.+~]*$", "a version with no epoch or revision, such as 1.2.13.dfsg"))),
            "By package, the version that it has"),
      field("symbols_since", map_of(words()), "By version of its libc, patterns for what it added"),
      field("refused_symbols", map_of(words()), "By library, the symbols that a policy refuses"),
      required("architectures", map_of(port), "Its ports"),
  });
  Strings libcs;
  for (const auto& libc : targets.libcs()) libcs.push_back(libc.name);
  for (const auto& name : libcs)
    shape.children.push_back(field(name, version, "The version of its libc", libcs));
  return shape;
}

fs::path parent_file(const yaml::Value& extends) {
  const auto name = extends.text.ends_with(".yaml") ? extends.text : extends.text + ".yaml";
  for (const auto& folder : {extends.where.file.parent_path(), shipped_path("systems")}) {
    const auto file = folder / name;
    if (fs::is_regular_file(file) && !fs::equivalent(file, extends.where.file)) return file;
  }
  throw extends.where.error(fmt::format("extends: there is no system '{}'", extends.text),
                            "Name a file beside this one, or one of 'rootsmith list --systems'.");
}

// `known` saves reading a file again for each that extends it.
const yaml::Value& read_system_with_parents(const fs::path& file, const yaml::Shape& shape,
                                            SystemFiles& known, int depth = 0) {
  if (const auto found = known.find(file); found != known.end()) return found->second;
  auto own = yaml::read_yaml(file);
  validate(own, shape);
  const auto& extends = own["extends"];
  if (depth > 32) throw extends.where.error("extends makes a cycle", "Remove it from one of the files.");
  auto root =
      extends ? read_system_with_parents(parent_file(extends), shape, known, depth + 1) : yaml::Value();
  for (const auto* key : {"description", "source", "aliases"}) root.erase(key);
  overlay(root, own, shape);
  return known[file] = std::move(root);
}

void add_libraries(const yaml::Value& section, LibraryVersions& libraries) {
  for (const auto& library : section["libraries"].items) libraries[library.key] = library.texts();
}

Platform read_platform(const yaml::Value& root, const yaml::Value& port, const System& system,
                       const Table& targets) {
  const auto* architecture = targets.find(port.key);
  if (architecture != nullptr) architecture = targets.with_libc(*architecture, system.libc);
  if (architecture == nullptr) {
    throw port.where.error(fmt::format("architectures: '{}' is not known for this libc", port.key),
                           "Use a name such as x86_64, aarch64 or armv7.");
  }
  Platform platform{
      .target = baseline(*architecture),
      .kernel = port["kernel"].text_or(root["kernel"].text),
      .page_size = port["page_size"] ? std::stoul(port["page_size"].text) : architecture->page_size,
      .folders = root["folders"] ? root["folders"].texts() : usual_folders(*architecture)};
  if (platform.page_size == 0) throw port.where.error("page_size is 0", "Give it in bytes, as 4096.");
  platform.target.cpu = port["cpu"].text_or(platform.target.cpu);
  platform.target.fpu = port["fpu"].text_or(platform.target.fpu);
  if (system.libc.is_usual) platform.target.glibc = system.libc_version;
  for (auto& folder : platform.folders) folder = replace_all(folder, "@MULTIARCH@", architecture->multiarch);
  if (system.libc.is_usual) platform.libraries = glibc_libraries();
  for (const auto& name : glibc_libraries_lacked(platform.target)) platform.libraries.erase(name);
  add_libraries(root, platform.libraries);
  add_libraries(port, platform.libraries);
  for (const auto& added : root["symbols_since"].items) {
    if (compare_versions(added.key, system.libc_version) > 0) append(platform.lacked_symbols, added.texts());
  }
  for (const auto& refused : root["refused_symbols"].items)
    platform.refused_symbols[refused.key] = refused.texts();
  return platform;
}

const yaml::Value& glibc_file() {
  static const auto root = yaml::read_yaml(shipped_path("systems/common/glibc.yaml"));
  return root;
}

// Quotes a YAML scalar where needed. The names come from binaries, so they may hold anything.
std::string scalar(const std::string& text) {
  static const Pattern plain("^[A-Za-z/][A-Za-z0-9_./+-]*$");
  return plain.match(text) ? text : Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string flow_list(Strings items) {
  std::ranges::transform(items, items.begin(), scalar);
  return "[" + join(items, ", ") + "]";
}

}  // namespace

Strings usual_folders(const Architecture& architecture) {
  return {"/lib/" + architecture.multiarch,
          "/usr/lib/" + architecture.multiarch,
          "/lib64",
          "/usr/lib64",
          "/lib",
          "/usr/lib",
          "/usr/local/lib"};
}

const LibraryVersions& glibc_libraries() {
  static const auto libraries = [] {
    LibraryVersions all;
    add_libraries(glibc_file(), all);
    return all;
  }();
  return libraries;
}

Strings glibc_libraries_lacked(const Target& target) {
  Strings lacked;
  for (const auto& library : glibc_file()["since"].items) {
    const auto& since = library[target.architecture->name];
    if (!since || (!target.glibc.empty() && compare_versions(target.glibc, since.text) < 0))
      lacked.push_back(library.key);
  }
  return lacked;
}

System read_system(const fs::path& file, const Table& targets) {
  SystemFiles known;
  return read_system(file, targets, known);
}

System read_system(const fs::path& file, const Table& targets, SystemFiles& known) {
  const auto shape = system_shape(targets);
  const auto& root = read_system_with_parents(file, shape, known);
  check_complete(root, shape);
  const auto libc =
      std::ranges::find_if(targets.libcs(), [&](const Libc& each) { return bool(root[each.name]); });
  if (libc == targets.libcs().end())
    throw root.where.error("the system has no libc",
                           "Add a line with its name and version, such as 'glibc: 2.28'.");
  if (root["architectures"].items.empty())
    throw root["architectures"].where.error("architectures is empty", "For example: {x86_64: {}}");
  System system{.name = file.stem(),
                .aliases = root["aliases"].texts(),
                .description = root["description"].text,
                .source = root["source"].text,
                .is_policy = root["policy"].flag_or(false),
                .libc = *libc,
                .libc_version = root[libc->name].text};
  for (const auto& package : root["releases"].items) system.releases[package.key] = package.text;
  for (auto& alias : system.aliases) alias = lower_case(alias);
  for (const auto& port : root["architectures"].items)
    system.platforms.push_back(read_platform(root, port, system, targets));
  return system;
}

std::string system_text(const System& system) {
  const auto& platform = system.platforms.at(0);
  const auto& name = platform.target.architecture->name;
  auto text = fmt::format(
      "schema: 1\nsource: {}\n{}: {}\nfolders: {}\narchitectures:\n  {}: {{}}\nlibraries:",
      scalar(system.source), system.libc.name, system.libc_version, flow_list(platform.folders), name);
  if (platform.libraries.empty()) text += " {}";
  for (const auto& [soname, versions] : platform.libraries)
    text += fmt::format("\n  {}: {}", scalar(soname), flow_list(versions));
  return text + "\n";
}

}  // namespace rootsmith::target
