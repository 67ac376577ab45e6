#include "builtins/builtin.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "builtins/functions.hpp"
#include "yaml/suggest.hpp"

namespace rootsmith::builtins {
namespace {

template <auto Unpack>
tree::Tree leniently(Context& context) {
  context.reading = archives::Reading::lenient;
  return Unpack(context);
}

// The revisions of one name go oldest first.
constexpr Definition table[]{
    {"add-to-system", 1, add_to_system_by_filled_fields},
    {"add-to-system", 2, add_to_system},
    {"adopt-tools", 1, adopt_tools},
    {"apply-changes", 1, apply_changes},
    {"artifacts", 1, artifacts},
    {"audit", 1, audit_files, audit_implementation},
    {"check-libc", 1, check_libc, check_libc_implementation},
    {"check-machine", 1, check_machine},
    {"check-packages", 1, check_packages},
    {"collect", 1, collect_files},
    {"collect", 2, collect},
    {"compose", 1, compose_parts},
    {"cut-debug-data", 1, cut_debug_data},
    {"cut-layers", 1, cut_layers},
    {"cut-libc", 1, cut_libc},
    {"debian-archives", 1, debian_archives},
    {"debian-essentials", 1, debian_essentials},
    {"debian-guess", 1, debian_guess},
    {"debian-repack", 1, debian_repack},
    {"debian-rounds", 1, debian_rounds},
    {"dependency-licences", 1, dependency_licences},
    {"derive", 1, derive_lenient_glibc},
    {"derive", 2, derive_glibc},
    {"downloads", 1, downloads},
    {"embed-sysroot", 1, embed_sysroot_alone},
    {"embed-sysroot", 2, embed_sysroot_unnamed},
    {"embed-sysroot", 3, embed_sysroot},
    {"follow-links", 1, follow_links},
    {"go-module", 1, go_module},
    {"holdings", 1, holdings},
    {"image-environment", 1, image_environment},
    {"image-layout", 1, image_layout},
    {"inventory", 1, inventory},
    {"licences", 1, licences},
    {"link-tools", 1, link_tools},
    {"linked-files", 1, linked_files},
    {"merge-packages", 1, merge_files_of_packages},
    {"merge-packages", 2, merge_packages},
    {"over-base", 1, over_base},
    {"pack", 1, pack_at_usual_level, pack_implementation},
    {"pack", 2, pack_in_usual_window, pack_implementation},
    {"pack", 3, pack, pack_implementation},
    {"pack-image", 1, pack_image},
    {"package-binaries", 1, package_binaries},
    {"package-layout", 1, package_layout},
    {"record-packages", 1, record_packages},
    {"relocate", 1, relocate},
    {"select", 1, select_files},
    {"survey", 1, survey},
    {"unpack-layers", 1, leniently<unpack_layers>},
    {"unpack-layers", 2, unpack_layers},
    {"unpack-package", 1, leniently<unpack_package>},
    {"unpack-package", 2, unpack_package},
    {"unpack-source", 1, leniently<unpack_source>},
    {"unpack-source", 2, unpack_source},
    {"unpack-tarball", 1, leniently<unpack_tarball>},
    {"unpack-tarball", 2, unpack_tarball},
    {"wheel-policy", 1, wheel_policy},
    {"write", 1, write_files},
};

}  // namespace

Strings Context::words(const std::string& parameter) const {
  const auto found = parameters.find(parameter);
  if (found == parameters.end()) return {};
  return found->is_string() ? Strings{found->get<std::string>()} : found->get<Strings>();
}

tree::Tree Context::only_file(const std::string& path, const std::string& text) const {
  tree::Tree result;
  result.put(path, tree::Entry::file(contents.add_text(text)));
  return result;
}

std::span<const Definition> definitions() { return table; }

action::Builtin make(const std::string& name, Json parameters) {
  int newest = 0;
  Strings known;
  for (const auto& definition : table) {
    if (definition.name == name) newest = definition.revision;
    if (definition.revision == 1) known.emplace_back(definition.name);
  }
  if (newest == 0) throw UsageError("there is no built-in '" + name + "'", yaml::suggest(name, known));
  return with_own_implementation(
      {name, newest, parameters.is_null() ? Json::object() : std::move(parameters)});
}

const Definition& definition_of(const action::Builtin& builtin) {
  for (const auto& definition : table) {
    if (definition.name == builtin.name && definition.revision == builtin.revision) return definition;
  }
  throw Error(
      fmt::format("this rootsmith lacks revision {} of the built-in '{}'", builtin.revision, builtin.name),
      "Upgrade rootsmith.");
}

action::Builtin with_own_implementation(action::Builtin builtin) {
  const auto implementation = definition_of(builtin).implementation;
  builtin.implementation = implementation != nullptr ? implementation(builtin.parameters) : "";
  return builtin;
}

}  // namespace rootsmith::builtins
