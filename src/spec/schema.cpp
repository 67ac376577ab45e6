#include "spec/schema.hpp"

#include "recipe/role.hpp"
#include "recipe/shapes.hpp"
#include "spec/shipped.hpp"
#include "target/table.hpp"

namespace rootsmith::spec {
namespace {

using namespace recipe::shapes;

Shape other_spec() {
  return {.type = Shape::Type::parent, .locate = [](const std::string& name, const fs::path& folder) {
            return find_spec(name, folder).file;
          }};
}

std::vector<Shape> options_of(const std::string& name) {
  return recipe::option_shapes(Recipes::in({})->at(name, {}).root["options"]);
}

// The keys of a sysroot that is not made of packages, and some more.
Strings other_origins(const Strings& more = {}) {
  Strings keys{"path", "tarball", "libc"};
  for (const auto& libc : target::Table::shipped().libcs()) keys.push_back(libc.name);
  append(keys, more);
  return keys;
}

Shape home_path() { return text("^/[^:\n]*$", "an absolute path with no colon"); }

Shape package() {
  return text("^[A-Za-z0-9_][A-Za-z0-9_.+-]*(=[A-Za-z0-9_.+~:*!^-]+){0,2}$",
              "one package: NAME, NAME=VERSION or, for conda, NAME=VERSION=BUILD");
}

Shape package_set() {
  return record({
      field("repositories", list_of(repository()), "Where the packages come from", other_origins()),
      field("packages", list_of(package()), "The packages to install", other_origins({"recommended"})),
      field("package_files", list_of(download()), "Package files pinned by hash, which need no index",
            other_origins()),
      field("dependencies", flag(), "False takes the named packages alone"),
      field("essential", flag(), "Add Debian's Essential packages"),
      field("subdirectory", tree_path(), "The folder that becomes the root"),
      field("include", list_of(tree_path()), "Patterns for the only paths to keep"),
      field("exclude", list_of(tree_path()), "Patterns for paths to leave out"),
  });
}

Shape target_section() {
  return record({
      required("triple", text(), "A triple, or any other name of a target"),
      field("cpu", text(), "The oldest CPU level that programs must run on"),
      field("fpu", text(), "32-bit ARM: the floating-point unit"),
      field("glibc", numeric(text("^2\\.[0-9]+(\\.[0-9]+)?$", "a glibc version, such as 2.17")),
            "Nothing built may need a newer glibc"),
      field("systems", one_or_list_of(text()), "The systems that a release must run on, such as rhel8"),
      field("installed", words(), "Patterns for libraries that customers install on them"),
      field("hardening", flag(), "Compile and link with a distribution's protections by default"),
  });
}

Shape source_tarball() { return with_fields(download(), unpacking_fields()); }

// What a spec can ask of any recipe that has versions.
Shape recipe_request() {
  return record({
      required("version", version(), "A version of its recipe, or that of 'source'", {"source"}),
      field("source", source_tarball(), "A source tarball, instead of the recipe's"),
      field("patches", list_of(file()), "Patches to apply"),
  });
}

// A recipe's own options. The recipe is not known yet, so they are checked later.
Shape own_options() {
  return field("options", map_of(one_or_list_of(numeric(text()))), "Values for its recipe's options");
}

Shape sysroot_section() {
  const auto others = other_origins({"repositories", "packages", "package_files", "dependencies", "essential",
                                     "subdirectory", "recommended"});
  // Patterns for a distribution's files do not fit a libc that is built.
  auto for_packages = others;
  append(for_packages, {"include", "exclude"});
  auto section = with_fields(
      package_set(),
      {
          field("recommended", list_of(package()), "Packages for new locks, which an older lock may lack"),
          field("path", file(), "A folder that holds the sysroot, instead of packages", others),
          field("tarball", download(), "A tarball that holds the sysroot, instead of packages", others),
          field("libc", or_just("version", with_fields(recipe_request(), {own_options()})),
                "Build the target's libc by its recipe, instead of packages", for_packages),
          field("derive_glibc", flag(), "Derive target.glibc from the sysroot's newer one"),
      });
  for (const auto& libc : target::Table::shipped().libcs())
    section.children.push_back(field(libc.name, version(),
                                     "The version of " + libc.name + " to build, instead of packages",
                                     for_packages));
  return section;
}

Shape own_tool() {
  auto tool = with_fields(record({required("name", recipe_name(), "Its recipe")}), recipe_request().children);
  for (auto& key : tool.children) key.required = key.key == "name";
  return or_just("name",
                 with_fields(tool, {field("configure", recipe::arguments_shape(),
                                          "Arguments for configure, each passed as typed"),
                                    own_options(),
                                    field("settings", variables(), "Values for the recipe's variables")}));
}

Shape rootfs_section() {
  const auto added_file = record({
      required("path", tree_path(), "Its place in the root filesystem"),
      field("text", numeric(text()), "Its content"),
      field("from", file(), "A file to copy, instead of text"),
      field("link", text("^.+$", "a path"), "What a symbolic link holds, instead of text"),
      field("mode", numeric(text("^(0o?)?[0-7]{3,4}$", "an octal mode, such as 0644")),
            "Its permissions, in octal"),
      field("uid", number(), "Its owner"),
      field("gid", number(), "Its group"),
      field("capabilities", text("[=+]", "as setcap takes them, such as cap_net_raw=ep"), "Its capabilities"),
      field("attributes",
            map_of(numeric(text()), "^(user|trusted|security)\\.[!-<>-~]+$", "a name such as user.origin"),
            "Its extended attributes"),
  });
  const auto user = record({
      required("name", text("^[a-z_][a-z0-9_-]{0,31}$", "a user's name in lower case"), "The login name"),
      required("uid", number(), "The user's number"),
      field("gid", number(), "The group's number; uid by default"),
      field("home", home_path(), "/home/NAME by default"),
      field("shell", home_path(), "/bin/sh by default"),
  });
  auto fields = record({field("arch", text(), "The host's by default")});
  return with_fields(
      with_fields(fields, package_set().children),
      {
          field("recommended", list_of(package()), "Packages for new locks, which an older lock may lack"),
          field("configure", flag(), "False only unpacks: no package script runs"),
          field("apt_sources", flag(), "Give apt in the system these repositories and their keys"),
          field("files", list_of(added_file), "Files and links to add"),
          field("users", list_of(user), "Users to add"),
          field("commands", words(), "Each is run by /bin/sh in the finished system, with no network"),
      });
}

Shape env() { return map_of(numeric(text()), "^[A-Za-z_][A-Za-z0-9_]*$", "a variable's name"); }

std::vector<Shape> audit_exceptions() {
  return {
      field("allow_functions", words(), "Patterns for functions that may use any instruction"),
      field("allow_files", words(), "Patterns for files that may use any instruction"),
  };
}

Shape git_revision() { return numeric(text("^[A-Za-z0-9_][^ \n]*$", "a git commit, tag or branch")); }

Shape library_source() {
  auto source = source_tarball();
  for (auto& key : source.children) key.required = false;
  return with_fields(source,
                     {
                         field("package", text(), "A Debian source package, instead of a tarball"),
                         field("suite", text(), "The suite to take that from, with its patches"),
                         field("without_patches", map_of(text()), "Those to leave out, each with the reason"),
                         field("folder", file(), "A folder, instead of a tarball"),
                         field("include", list_of(tree_path()), "Its files to take, though git ignores them"),
                         field("commit", git_revision(), "Take that folder's files from this git revision"),
                     });
}

Shape library() {
  const auto name = text("^[a-z0-9][a-z0-9.-]{0,39}$", "up to 40 lower-case letters, digits, '.' and '-'");
  const auto fields = record({
      required("name", name, "Its recipe, or with 'build', a name of your own"),
      field("version", version(), "A version of its recipe, or that of 'source'"),
      field("source", library_source(), "Its source"),
      field("build", one_of({"cmake", "autotools", "meson", "script", spellings::project.key, "conda"}),
            "Its build system, if it has no recipe"),
      field("shared", flag(), "Have its recipe build a shared library"),
      field("test", flag(), "Have its recipe run upstream's tests on the target"),
      field("needs", list_of(name), "The libraries that it is built with"),
      field("packages", list_of(package()), "With 'build: conda', conda-forge's packages"),
      field("licence", text(), "As SPDX writes it, for the SBOM"),
      field("cpe", cpe(), "Its name in the National Vulnerability Database, for the SBOM"),
      field("subdirectory", tree_path(), "The folder of the source that holds the project"),
      field("patches", list_of(file()), "Patches to apply"),
      field("flags", words(), "Arguments for cmake, configure, meson or the script, each passed as typed"),
      field("env", env(), "Environment variables, such as CFLAGS"),
      field("script", text("[^ \n]", "a shell command"), "With 'build: script', what bash -e runs"),
      own_options(),
      field(spellings::project.key,
            with_fields(record({field("version", version(), "A version of its recipe, instead of 'source'")}),
                        options_of(spellings::project.recipe)),
            "With that 'build', its version and its recipe's options"),
      field("compiler", recipe_name(), "The family of one of the spec's compilers; the first by default"),
      field("into", one_of({"sysroot", "tarball"}), "Where it lands; the sysroot by default"),
  });
  return or_just("name", with_fields(fields, audit_exceptions()));
}

Shape image_reference() {
  return text(
      "^(https?://)?(localhost(:[0-9]+)?|[A-Za-z0-9-]+(\\.[A-Za-z0-9.-]+(:[0-9]+)?|:[0-9]+))/"
      "[a-z0-9][a-z0-9._/-]*"
      "(:[A-Za-z0-9_][A-Za-z0-9._-]*)?(@sha256:[0-9a-f]{64})?$",
      "HOST/NAME[:TAG][@sha256:HEX] with no password, such as docker.io/library/debian:12");
}

Shape image_section() {
  return record({
      field("base", image_reference(), "The image to start from"),
      field("base_key", file(), "A public key that must have signed that image"),
      field("env", env(), "Environment variables"),
      field("labels", map_of(numeric(text()), "^.+$", "a label's name"), "Labels"),
      field("entrypoint", words(), "The program that a container runs, with its first arguments"),
      field("cmd", words(), "The default command, or the entry point's arguments"),
      field("user", numeric(text("^[A-Za-z0-9_.-]+(:[A-Za-z0-9_.-]+)?$", "USER or USER:GROUP")),
            "Who runs the command"),
      field("workdir", text("^/", "an absolute path"), "Where the command starts"),
      field("compression", one_of({"gzip", "zstd"}), "Of the layers"),
  });
}

Shape one_line() { return text("^[^\r\n]*[^ \r\n][^\r\n]*$", "one line of text"); }

Shape release_section() {
  const auto fields = record({
      required("source", file(), "The folder that holds the source"),
      field("commit", git_revision(), "Take the files from this git revision, instead of the folder"),
      field("include", list_of(tree_path()), "Patterns for files to take, though git ignores them"),
      field("exclude", list_of(tree_path()), "Patterns for paths of the source to leave out"),
      required("command", text("[^ \n]", "a shell command"),
               "Run by /bin/sh -e in the image, with no network"),
      field("env", env(), "More environment variables for the command"),
      field("collect", list_of(tree_path()), "Patterns for the files that make up the release"),
      field("root", tree_path(), "The collected folder that becomes its top"),
      field("artifacts", list_of(tree_path()), "Patterns for files that become outputs as they are"),
      field("test", text("[^ \n]", "a shell command"), "Run in the finished release, on the target's system"),
      field("packages", list_of(one_of({"tar", "zip", "deb", "rpm"})), "The forms to write; tar by default"),
      field("summary", one_line(), "What its packages say that it is"),
      field("licence", one_line(), "Its own, as SPDX writes it"),
      field("maintainer",
            text("^[^<>\r\n]+ <[^<> \r\n]+@[^<> \r\n]+>$", "a name and an address, as Ann <ann@example.org>"),
            "As NAME <ADDRESS>"),
      field("homepage", one_line(), "Its address on the web"),
      field("prefix", text("^/", "an absolute path"), "Where a .deb or an .rpm puts it"),
      field("version", numeric(text("^[A-Za-z0-9][A-Za-z0-9._+~-]{0,63}$", "a version, such as 1.2.0")),
            "Goes into its names. 'git' takes it from the tag"),
      field("compression", one_of({"gzip", "zstd"}), "Of its tarball; zstd by default"),
      field("split_debug", flag(), "Strip its programs, and pack their debug data apart"),
      field("bundle", flag(), "Add the shared libraries that the target's systems lack"),
      field("library_path", list_of(tree_path()), "Its folders that will be on LD_LIBRARY_PATH"),
  });
  return with_fields(fields, audit_exceptions());
}

Shape wheels_section() {
  const auto python = numeric(text("^3\\.(9|[1-9][0-9])$", "a version of Python from 3.9 on, such as 3.13"));
  const auto fields = record({
      required("source", file(), "The folder that holds pyproject.toml"),
      field("include", list_of(tree_path()), "Patterns for files to take, though git ignores them"),
      field("exclude", list_of(tree_path()), "Patterns for paths of the source to leave out"),
      required("python", one_or_list_of(python), "The versions of CPython to build for"),
      field("requires", words(), "What the build needs, instead of pyproject.toml's list"),
      field("config_settings", map_of(one_or_list_of(numeric(text()))), "Settings for the back end"),
      field("env", env(), "More environment variables for the build and the test"),
      field("test", text("[^ \n]", "a shell command"),
            "Run in the source, with the wheel installed on the target"),
      field("test_requires", words(), "What the test needs besides pytest and the project's dependencies"),
  });
  return with_fields(fields, audit_exceptions());
}

std::vector<Shape> sections() {
  std::vector all{
      field("builder", text(), "Where the build steps run: x86_64 or aarch64; this machine by default"),
      field("host", text(), "Where the compilers run: the builder, or the target"),
      field("build_root", other_spec(), "The spec whose rootfs packages the build steps run in"),
      field("recipes", list_of(file()), "Folders of your own recipes, which come before the shipped ones"),
      field("targets", list_of(file()),
            "Folders of your own architectures, which come before the shipped ones"),
      field("systems", list_of(file()), "Folders of your own systems, which come before the shipped ones"),
      field("target", target_section(), "What the compiled programs run on"),
      field("sysroot", sysroot_section(), "The target's headers and libraries"),
  };
  for (const auto& tool : spellings::tools)
    all.push_back(field(tool.key, with_fields(recipe_request(), options_of(tool.key)), tool.help));
  return with_fields(record(all),
                     {
                         field("tools", list_of(own_tool()),
                               "More recipes to install in the toolchain, in this order"),
                         field("libraries", list_of(library()), "Libraries to build with the toolchain"),
                         field(spellings::sdk.key, package_set(), spellings::sdk.help),
                         field("rootfs", rootfs_section(), "The root filesystem, which is the image's base"),
                         field("image", image_section(), "The container image"),
                         field("release", release_section(), "Your own build, run in the image"),
                         field("wheels", wheels_section(), "Your Python project, built as wheels"),
                     })
      .children;
}

Shape whole_spec() {
  const auto name = numeric(text("^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$",
                                 "a letter or digit, then up to 99 letters, digits, '.', '_' and '-'"));
  const auto description = field("description", text(), "One line about the spec");
  auto row = with_fields(record({required("name", name, "Names the row's outputs"), description,
                                 field("extends", one_or_list_of(other_spec()), "What the row starts from")}),
                         sections());
  row = or_just("extends", row);
  row.partial = true;
  const auto head = record({
      field("schema", format_version(), "The version of this format: 1"),
      field("name", name, "Names the outputs. A file with no name is a shared part"),
      description,
      field("extends", one_or_list_of(other_spec()), "Specs to start from; later ones win"),
      field("matrix", list_of(row), "One build for each row, with the row laid over this file"),
  });
  return with_fields(head, sections());
}

}  // namespace

const Shape& spec_schema() {
  static const auto schema = whole_spec();
  return schema;
}

}  // namespace rootsmith::spec
