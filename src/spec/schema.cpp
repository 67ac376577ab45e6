#include "spec/schema.hpp"

#include "spec/common_shapes.hpp"
#include "target/file.hpp"

namespace rootsmith::spec {
namespace {

using namespace shapes;

Shape home_path() { return text("^/[^:\n]*$", "an absolute path with no colon"); }

Shape package() {
  return text("^[A-Za-z0-9_][A-Za-z0-9_.+-]*(=[A-Za-z0-9_.+~:*!^-]+){0,2}$",
              "one package: NAME, NAME=VERSION or, for conda, NAME=VERSION=BUILD");
}

Shape package_set() {
  return record({
      field("repositories", list_of(repository()), "Where the packages come from",
            {"path", "tarball", "musl"}),
      field("packages", list_of(package()), "The packages to install",
            {"path", "tarball", "musl", "recommended"}),
      field("package_files", list_of(download()), "Package files pinned by hash, which need no index",
            {"path", "tarball", "musl"}),
      field("dependencies", flag(), "False takes the named packages alone"),
      field("essential", flag(), "Add Debian's Essential packages"),
      field("subdirectory", tree_path(), "The folder that becomes the root"),
      field("include", list_of(tree_path()), "Patterns for the only paths to keep"),
      field("exclude", list_of(tree_path()), "Patterns for paths to leave out"),
  });
}

Shape target_section() {
  return record({
      required("triple", text(), "A GNU triple, or an architecture's name"),
      field("cpu", text(), "The oldest CPU level that programs must run on"),
      field("fpu", text(), "32-bit ARM: the floating-point unit"),
      field("glibc", numeric(text("^2\\.[0-9]+(\\.[0-9]+)?$", "a glibc version, such as 2.17")),
            "Nothing built may need a newer glibc"),
      field("systems", one_or_list_of(text()), "The systems that a release must run on, such as rhel8"),
      field("installed", words(), "Patterns for libraries that customers install on them"),
      field("hardening", flag(), "Compile and link with a distribution's protections by default"),
  });
}

Shape sysroot_section() {
  const Strings other_origins{"musl",          "path",         "tarball",   "repositories", "packages",
                              "package_files", "dependencies", "essential", "subdirectory", "recommended"};
  return with_fields(
      package_set(),
      {
          field("recommended", list_of(package()), "Packages for new locks, which an older lock may lack"),
          field("path", file(), "A folder that holds the sysroot, instead of packages", other_origins),
          field("tarball", download(), "A tarball that holds the sysroot, instead of packages",
                other_origins),
          field("musl", version(), "The version of musl to build, instead of packages", other_origins),
          field("derive_glibc", flag(), "Derive target.glibc from the sysroot's newer one"),
      });
}

Shape source_tarball() { return with_fields(download(), unpacking_fields()); }

Shape tool_section() {
  // Catches [--with-x=a,b], which YAML reads as two items.
  const auto argument =
      text("^(-|[A-Za-z_][A-Za-z0-9_]*=)", "an option or NAME=VALUE, in quotes if it holds a comma");
  return record({
      required("version", version(), "A version of its recipe, or that of 'source'", {"source"}),
      field("source", source_tarball(), "A source tarball, instead of the recipe's"),
      field("configure", list_of(argument), "Arguments for configure, each passed as typed"),
      field("patches", list_of(file()), "Patches to apply"),
  });
}

Shape own_tool() {
  auto tool = with_fields(record({required("name", recipe_name(), "Its recipe")}), tool_section().children);
  for (auto& key : tool.children) key.required = key.key == "name";
  tool.children.push_back(field("settings", target::variables_shape(), "Values for the recipe's variables"));
  return or_just("name", tool);
}

Shape gcc_section() {
  return with_fields(
      tool_section(),
      {
          field("provider", one_of({"source", "prebuilt"}), "Build GCC, or take conda-forge's"),
          field("bundle", flag(), "Take a prebuilt GCC from conda-forge's one package with all its parts"),
          field("languages", list_of(one_of({"c", "c++", "fortran", "lto"})), "The compilers to offer"),
          field("runtimes", one_of({"static", "shared"}), "How programs link libstdc++ and its kin"),
          field("without", list_of(one_of({"ifunc", "openmp", "sanitizers"})), "What is switched off"),
          field("optimize", one_of({"plain", "profile"}), "How GCC's own programs are built"),
      });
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

Shape variables() { return map_of(numeric(text()), "^[A-Za-z_][A-Za-z0-9_]*$", "a variable's name"); }

Shape llvm_section() {
  return record({
      required("version", numeric(text("^[0-9]+(\\.[0-9]+){0,2}$", "a version, such as 19 or 19.1.7")),
               "Of conda-forge's Clang, lld and LLVM", {"source"}),
      field("tools", list_of(text("^[a-z][a-z0-9.+-]*$", "a program's name")), "More of LLVM's programs"),
      field("with", list_of(one_of({"profile", "ubsan", "asan", "openmp"})),
            "More of LLVM's runtimes to build"),
      field("gpu_builtins", list_of(one_of({"amdgcn-amd-amdhsa", "nvptx64-nvidia-cuda"})),
            "The GPUs to build compiler-rt's builtins for"),
      field("source", source_tarball(), "The runtime libraries' source, instead of the recipe's"),
      field("patches", list_of(file()), "Patches for that source"),
  });
}

std::vector<Shape> audit_exceptions() {
  return {
      field("allow_functions", words(), "Patterns for functions that may use any instruction"),
      field("allow_files", words(), "Patterns for files that may use any instruction"),
  };
}

Shape llvm_project() {
  const auto names = list_of(text("^[A-Za-z][A-Za-z0-9_+-]*$", "one name"));
  return record({
      field("version", version(), "A version of the recipe llvm-project, instead of 'source'"),
      field("runs_on", one_of({"target", "host"}), "The target by default"),
      field("projects", list_of(one_of({"clang", "lld", "polly"})), "What to build beside LLVM itself"),
      field("back_ends", names, "Such as ARM or X86; the target's own by default"),
      field("components", names, "What to install, such as LLVM or llvm-headers; all by default"),
      field("assertions", flag(), "Keep LLVM's assertions"),
      field("lto", flag(), "Optimise it at link time"),
  });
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
      field("build", one_of({"cmake", "autotools", "meson", "script", "llvm", "conda"}),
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
      field("env", variables(), "Environment variables, such as CFLAGS"),
      field("script", text("[^ \n]", "a shell command"), "With 'build: script', what bash -e runs"),
      field("llvm", llvm_project(), "With 'build: llvm', its version and parts"),
      field("compiler", one_of({"gcc", "clang"}), "GCC by default, if the spec has it"),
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
      field("env", variables(), "Environment variables"),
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
      field("env", variables(), "More environment variables for the command"),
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

std::vector<Shape> sections() {
  return {
      field("builder", text(), "Where the build steps run: x86_64 or aarch64; this machine by default"),
      field("host", text(), "Where the compilers run: the builder, or the target"),
      field("build_root", other_spec(), "The spec whose rootfs packages the build steps run in"),
      field("recipes", list_of(file()), "Folders of your own recipes, which come before the shipped ones"),
      field("targets", list_of(file()),
            "Folders of your own architectures, which come before the shipped ones"),
      field("systems", list_of(file()), "Folders of your own systems, which come before the shipped ones"),
      field("target", target_section(), "What the compiled programs run on"),
      field("sysroot", sysroot_section(), "The target's headers and libraries"),
      field("binutils", tool_section(), "The assembler and linkers"),
      field("gcc", gcc_section(), "The compilers"),
      field("llvm", llvm_section(), "Clang, lld and LLVM's tools"),
      field("gdb", tool_section(), "A cross gdb, and gdbserver"),
      field("tools", list_of(own_tool()), "More recipes to install in the toolchain, in this order"),
      field("libraries", list_of(library()), "Libraries to build with the toolchain"),
      field("llvm_sdk", package_set(), "conda's packages of LLVM's own libraries, for the image"),
      field("rootfs", rootfs_section(), "The root filesystem, which is the image's base"),
      field("image", image_section(), "The container image"),
      field("release", release_section(), "Your own build, run in the image"),
  };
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
