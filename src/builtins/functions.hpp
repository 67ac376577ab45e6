#pragma once

#include "builtins/builtin.hpp"

// The built-ins, each described by the tree that it returns. A name in `backquotes` is a parameter, and one
// in "quotes" is an input or a file of the result.
namespace rootsmith::builtins {

// Joins `parts` of the inputs into one tree.
tree::Tree compose_parts(Context& context);
// Writes `files`, a map by path. Each has a `link`, or a `text` and perhaps `executable`.
tree::Tree write_files(Context& context);
// What `subdirectory`, `include` and `exclude` leave of "files".
tree::Tree select_files(Context& context);
// "files", with each link to a file replaced by that file.
tree::Tree follow_links(Context& context);
// Returns "files", and fails unless each of `patterns` matches one. With a `root`, returns only that folder.
tree::Tree collect(Context& context);
// Revision 1, which has no root and drops empty folders.
tree::Tree collect_files(Context& context);
// The "files" that match `patterns` and not `exclude`, without their folders.
tree::Tree artifacts(Context& context);
// Copies the ELF files, folders and links of "files" to the folder "files". The file "top" names the folder
// that holds the release's bin.
tree::Tree linked_files(Context& context);
// "files" with the folder "files" of "changes" over it. A file keeps its mode.
tree::Tree apply_changes(Context& context);
// Lays the release "files" out in "main" as the package `name` installs it under `prefix`, and adds "debug",
// "licences" and "facts". With `as_it_is`, there is only "main", unchanged. PART.modes lists the modes that a
// command's input cannot have.
tree::Tree package_layout(Context& context);
// "survey.json", which says for each parameter whether a path of "files" matches its patterns.
tree::Tree survey(Context& context);
// Unpacks the download, a package of that `format`. Files that do not match `only` may be left out, and
// `without_debug_data` cuts the debug data.
tree::Tree unpack_package(Context& context);
// Unpacks the download, or the tarball `inner` in it, and drops its top folder. `exclude` and `include`
// choose the files.
tree::Tree unpack_source(Context& context);
// Repacks the download, a Go module, as a zip file at `path`. The licence texts of its folder `top` go under
// "licences".
tree::Tree go_module(Context& context);
// Copies the licence texts of each of `dependencies` from "offered" or "source" to "texts". "declared.json"
// has the licences' names.
tree::Tree dependency_licences(Context& context);
// Picks the first of `policies` that allows all that "files" need from other libraries, or else the last.
// Writes its name to "system" and its tags to "tags".
tree::Tree wheel_policy(Context& context);
// Unpacks the download, and filters it as select_files does.
tree::Tree unpack_tarball(Context& context);
// Merges `packages` into one tree to be used at `prefix`, filtered as select_files does. It adds their
// alternatives if `alternatives` is true, and those of `locales` that they offer.
tree::Tree merge_packages(Context& context);
// Revision 1, which has neither `alternatives` nor `locales`.
tree::Tree merge_files_of_packages(Context& context);
// "licences.json": for each of Debian's `packages`, the licences that its copyright file names.
tree::Tree licences(Context& context);
// For each of `packages`, its programs and libraries under NAME/files, and its licence texts under
// NAME/licences. "common" has the texts that Debian's copyright files refer to.
tree::Tree package_binaries(Context& context);
// Writes to "held.json" which of the `origins` have code in the release "files". Their licence texts go under
// "beside/licences".
tree::Tree holdings(Context& context);
// "files" as a sysroot that works from any folder.
tree::Tree relocate(Context& context);
// The sysroot "files", made to link as if its glibc were that of `target`. With `refuses`, linking a shared
// library fails if it calls a newer function.
tree::Tree derive_glibc(Context& context);
// Revision 1, which never refuses.
tree::Tree derive_lenient_glibc(Context& context);
// The `headers`, `libraries` and `other_files` of the sysroot "files", relocated.
tree::Tree cut_libc(Context& context);
// A check with an empty result. Fails if the libc in "files" is too new for `target`.
tree::Tree check_libc(Context& context);
std::string check_libc_implementation(const Json& parameters);
// A check with an empty result. Fails unless "files" would run on `target`, with "sysroot" if there is one.
// With a "policy", only the one of `systems` that it names counts.
tree::Tree audit_files(Context& context);
std::string audit_implementation(const Json& parameters);
// Makes tools that were `built_as` another triple callable by `triple`, and drops `exclude`.
tree::Tree adopt_tools(Context& context);
// Returns "files" with `links` added and `remove` removed. Programs in bin also get a name without the prefix
// `also_without_prefix`.
tree::Tree link_tools(Context& context);
// Puts "sysroot" at its place in a toolchain for `triple`, with the runtimes of "compilers" that programs
// need. It adds padded copies of the compilers' `drivers`, and the file TRIPLE/identity. Both let caches tell
// this toolchain from others.
tree::Tree embed_sysroot(Context& context);
// Revision 2, which lacks TRIPLE/identity.
tree::Tree embed_sysroot_unnamed(Context& context);
// Revision 1, which leaves the drivers and CMake's files as they are.
tree::Tree embed_sysroot_alone(Context& context);
// A guess at what dpkg makes of `packages`: all their files, with `merged_folders` in /usr, filtered as
// select_files does.
tree::Tree debian_guess(Context& context);
// The essential ones of `packages`, merely unpacked: enough for dpkg to start.
tree::Tree debian_essentials(Context& context);
// Writes `packages` as N.deb, and "stages" with a line for each call of dpkg. Each package in `first` gets a
// call of its own. `gzip_control` is for an old dpkg.
tree::Tree debian_archives(Context& context);
// Like debian_archives, for only the essential packages or only the others, as `essential` says. Most N.deb
// are left as unpacked folders.
tree::Tree debian_rounds(Context& context);
// Packs the folders that debian_rounds left in "rounds" into .deb files.
tree::Tree debian_repack(Context& context);
// "system" with more `users` and `files`. A file has a `text`, a `link`, or a `name` in an `input`; with
// none, it is the system's own. It may have `attributes`, in base64.
tree::Tree add_to_system(Context& context);
// Revision 1, which skips the empty fields of etc/group.
tree::Tree add_to_system_by_filled_fields(Context& context);
// The downloads as they are, under `names`.
tree::Tree downloads(Context& context);
// What a container sees of the downloads, which are an image's layers.
tree::Tree unpack_layers(Context& context);
// Adds the package database and file capabilities to "system", into which `packages` were merely unpacked.
// The downloads are the RPMs among them. Each of `stand_ins` is PATH=PATTERN, and makes a file by joining
// those that match. No file that matches `exclude` is added.
tree::Tree record_packages(Context& context);
// Writes "inventory.json" for the input "system". Its keys are system (from os-release, or else `assumed`),
// pinned (the source of each of `packages`), with_scripts (those that have install scripts) and others (the
// rest of the package database). The downloads are the RPMs among `packages`.
tree::Tree inventory(Context& context);
// "files" over "base", whose folders keep their modes and owners.
tree::Tree over_base(Context& context);
// Splits what "rootfs" adds to "base" into layers, in folders 0 to `count`. See cut_layers.cpp.
tree::Tree cut_layers(Context& context);
// "files" as one tarball with that `compression`, named by its uncompressed digest.
tree::Tree pack(Context& context);
// Revision 2, which has no `window_log`.
tree::Tree pack_in_usual_window(Context& context);
// Revision 1, which has no `level` either.
tree::Tree pack_at_usual_level(Context& context);
std::string pack_implementation(const Json& parameters);
// An OCI layout called `name`, with `config`: the layers of "base", then the packed inputs in `layers`.
tree::Tree image_layout(Context& context);
// "environment": the variables of an image with `config` over "base", as JSON.
// Here and in image_layout, the file "identity" of the input "identity" is appended to each variable in
// `end_with_identity`.
tree::Tree image_environment(Context& context);
// The layout "files" as one tar, named by the digest of the image's configuration.
tree::Tree pack_image(Context& context);
// A check with an empty result. Fails if the sysroot "files" has a libc, and none for `target`.
tree::Tree check_machine(Context& context);
// A check with an empty result. Fails if one of `packages` has files, and none in `subdirectory`.
tree::Tree check_packages(Context& context);
// "files", with the debug data of each x86-64 program and library cut out.
tree::Tree cut_debug_data(Context& context);

}  // namespace rootsmith::builtins
