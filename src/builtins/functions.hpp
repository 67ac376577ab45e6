#pragma once

#include "builtins/builtin.hpp"

// What each built-in gives. `this` is a parameter, and "this" is an input or a file.
namespace rootsmith::builtins {

// `parts` of the inputs as one tree.
tree::Tree compose_parts(Context& context);
// `files`, by path: each has a `link`, or a `text` and perhaps `executable`.
tree::Tree write_files(Context& context);
// What `subdirectory`, `include` and `exclude` leave of "files".
tree::Tree select_files(Context& context);
// "files", with each link to a file replaced by that file.
tree::Tree follow_links(Context& context);
// "files", of which some must match each of `patterns`. With a `root`, what is in that folder.
tree::Tree collect(Context& context);
// Revision 1, which has no root and drops empty folders.
tree::Tree collect_files(Context& context);
// Those of "files" that match `patterns` and not `exclude`, by their names alone.
tree::Tree artifacts(Context& context);
// Under "files", the ELF files of "files" with all folders and links. "top" names the folder that has its
// bin.
tree::Tree linked_files(Context& context);
// "files" with the folder "files" of "changes" over it. A file keeps its mode.
tree::Tree apply_changes(Context& context);
// The release "files" as the package `name` installs it under `prefix`, in "main", with "debug", "licences"
// and "facts". If `as_it_is`, only "main". PART.modes lists the modes that a command's input cannot have.
tree::Tree package_layout(Context& context);
// "survey.json", which says for each parameter whether a path of "files" matches its patterns.
tree::Tree survey(Context& context);
// The download, a package of that `format`. It may lack what does not match `only`, and be
// `without_debug_data`.
tree::Tree unpack_package(Context& context);
// The download, or the tarball `inner` in it, without its top folder and `exclude`, and perhaps with only
// `include`.
tree::Tree unpack_source(Context& context);
// The download, a module of Go's, as a zip file at `path`, with the licence of its folder `top` under
// "licences".
tree::Tree go_module(Context& context);
// For each of `dependencies`, its licence under "texts", from "offered" or "source". "declared.json" has the
// names.
tree::Tree dependency_licences(Context& context);
// The first of `policies` that has all that "files" ask of other libraries: its name as "system", and its
// "tags".
tree::Tree wheel_policy(Context& context);
// The download, cut as by select.
tree::Tree unpack_tarball(Context& context);
// `packages` as one tree to be used at `prefix`, cut as by select. It has their `alternatives` if that is
// true, and the `locales` that they offer.
tree::Tree merge_packages(Context& context);
// Revision 1, which has neither of those.
tree::Tree merge_files_of_packages(Context& context);
// "licences.json": for each of Debian's `packages`, the licences that its copyright file names.
tree::Tree licences(Context& context);
// For each of `packages`, its programs and libraries under NAME/files, and its licence texts under
// NAME/licences. "common" has the texts that Debian's copyright files refer to.
tree::Tree package_binaries(Context& context);
// Which of the `origins` the release "files" holds, as "held.json", and their texts under "beside/licences".
tree::Tree holdings(Context& context);
// "files" as a sysroot that works from any folder.
tree::Tree relocate(Context& context);
// The sysroot "files", made to link as if its glibc were that of `target`. If it `refuses`, no shared library
// links that calls a newer name.
tree::Tree derive_glibc(Context& context);
// Revision 1, which never refuses.
tree::Tree derive_lenient_glibc(Context& context);
// The `headers`, `libraries` and `other_files` of the sysroot "files", relocated.
tree::Tree cut_libc(Context& context);
// Nothing. Fails if the libc in "files" is too new for `target`.
tree::Tree check_libc(Context& context);
std::string check_libc_implementation(const Json& parameters);
// Nothing. Fails unless "files" would run on `target`, with "sysroot" if there is one. With a "policy", only
// that one of `systems` counts.
tree::Tree audit_files(Context& context);
std::string audit_implementation(const Json& parameters);
// Tools that were `built_as` another triple, without `exclude`, and callable by `triple`.
tree::Tree adopt_tools(Context& context);
// "files" without `remove`, with `links` and with the programs of bin `also_without_prefix`.
tree::Tree link_tools(Context& context);
// "sysroot" at its place in a toolchain for `triple`, with what programs need of "compilers" to run.
// It also has copies of their `drivers`, whose sizes tell this toolchain from others, as does the text of
// TRIPLE/identity.
tree::Tree embed_sysroot(Context& context);
// Revision 2, which lacks that file.
tree::Tree embed_sysroot_unnamed(Context& context);
// Revision 1, which leaves the drivers and CMake's files as they are.
tree::Tree embed_sysroot_alone(Context& context);
// All of `packages`, with `merged_folders` in /usr and cut as by select: a guess at what dpkg makes of them.
tree::Tree debian_guess(Context& context);
// The essential ones of `packages`, merely unpacked: enough for dpkg to start.
tree::Tree debian_essentials(Context& context);
// `packages` as N.deb, and "stages" with a line for each call of dpkg. Those in `first` go singly.
// `gzip_control` suits an old dpkg.
tree::Tree debian_archives(Context& context);
// The same for only the `essential` packages, or only the others. Most are still folders.
tree::Tree debian_rounds(Context& context);
// Turns those folders of `rounds` into packages.
tree::Tree debian_repack(Context& context);
// "system" with more `users` and `files`. A file has a `text`, a `link`, or a `name` in an `input`; with
// none, it is the system's own. It may have `attributes`, in base64.
tree::Tree add_to_system(Context& context);
// The downloads as they are, under `names`.
tree::Tree downloads(Context& context);
// What a container sees of the downloads, which are an image's layers.
tree::Tree unpack_layers(Context& context);
// "system", into which `packages` were merely unpacked, with their database and capabilities, but for
// `exclude`. The downloads are the RPMs among them. Each of `stand_ins` is PATH=PATTERN, for a file to join
// from others.
tree::Tree record_packages(Context& context);
// "inventory.json": which `system` "system" is, or is `assumed` to be; the sources of the `pinned` packages,
// and those `with_scripts`; and the `others` in its database. The downloads are the RPMs among `packages`.
tree::Tree inventory(Context& context);
// "files" over "base", whose folders keep their modes and owners.
tree::Tree over_base(Context& context);
// "rootfs" less what "base" has, in folders 0 to `count`. See its file.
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
// For both, the variables in `end_with_identity` get the text of the file "identity" of that input.
tree::Tree image_environment(Context& context);
// The layout "files" as one tar, named by the digest of the image's configuration.
tree::Tree pack_image(Context& context);
// Nothing. Fails if the sysroot "files" has a libc, and none for `target`.
tree::Tree check_machine(Context& context);
// Nothing. Fails if one of `packages` has files, and none in `subdirectory`.
tree::Tree check_packages(Context& context);
// "files", with the debug data of each x86-64 program and library cut out.
tree::Tree cut_debug_data(Context& context);

}  // namespace rootsmith::builtins
