#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/download.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "spec/yaml_names.hpp"
#include "target/system.hpp"

// A spec with `extends` merged, defaults and recipes applied, and every path absolute.
namespace rootsmith::spec {

struct Repository {
  enum class Type { deb, rpm, conda };

  Type type = Type::deb;
  // A named mirror, or else a URL; `path` is the repository's folder under either.
  std::string mirror;
  std::string url;
  std::string path;
  std::string suite;
  Strings components;
  // Keys at hand, or else keys to fetch, which must have these fingerprints.
  fs::path keyring;
  struct Key {
    std::string mirror;
    std::string path;
    std::string url;
    std::string fingerprint;
  };
  std::vector<Key> keys;
  // No signature is asked for.
  bool trusted = false;
  // The repository's life has ended: its keys and its index may have expired.
  bool archived = false;
  // Offers Debian's NAME-ARCH-cross packages, for an architecture that it has no index for.
  bool cross = false;
  // Drawn on whenever the set is solved, if it has the architecture. No lock is stale for lack of it.
  bool recommended = false;
  Location where;
};

struct PackageSet {
  const target::Architecture* architecture = nullptr;
  std::vector<Repository> repositories;
  // NAME, NAME=VERSION, and for conda NAME=VERSION=BUILD.
  Strings packages;
  // Taken too whenever the set is solved, if a repository has them. No lock is stale for lack of them.
  Strings recommended;
  // A recipe has only such packages, so a lock may lack the whole section.
  bool is_optional = false;
  // An update moves it only when it is named.
  bool is_held = false;
  // What was asked for before. A lock that answers that stays current.
  std::shared_ptr<const PackageSet> superseded;
  // Package files pinned by hash, which need no index.
  std::vector<Download> files;
  // False takes the named packages alone.
  bool dependencies = true;
  // Adds Debian's Essential packages, so that the result is a system that can configure itself.
  bool essential = false;
  // Which folder of the packages becomes the root, and which paths below it are kept.
  std::string subdirectory;
  Strings include;
  Strings exclude;
  bool unpack_only_included = false;
  // Patterns for the names of packages.
  Strings unpack_without_debug_data;
  // Where the files will be used, for conda's placeholders.
  std::string prefix = "/";
  // What conda's packages may need. The default is that of the oldest host that our toolchains run on.
  std::string glibc = "2.17";
  // The image whose dpkg installs them, and whose own packages count as present.
  std::string base;
  Location where;
};

struct Source {
  // A Debian source package, or else `download`.
  std::optional<Repository> repository;
  std::optional<Repository> security;
  std::string package;
  // The upstream version or its start, with no epoch, "+dfsg" or Debian revision. Any fits if it is empty.
  std::string package_version;
  // Whether the package's patch series is applied, and the names of those that are not.
  bool takes_patches = false;
  Strings without_patches;
  // True if a lock with only upstream's tarball stays current. Older locks pinned a recipe's source that way.
  bool may_lack_patches = false;
  // A lock may lack it, as it is only for a library that another recommends.
  bool is_optional = false;
  // A library's download may lack its digest, which the lock then records.
  std::optional<Download> download;
  // A pattern for the tarball inside the tarball that holds the source.
  std::string inner;
  // Paths below the top folder that no build needs.
  Strings exclude;
  // If not empty, the only paths that a build needs.
  Strings include;
  // The member of the tarball from which on nothing is needed.
  std::string until;
  // The recipe's patches, and then the spec's.
  std::vector<fs::path> patches;
  // The recipe's patches, if the spec gives its own source. They come last, and only those that fit are
  // applied.
  std::vector<fs::path> optional_patches;
  Location where;
};

// Source files on this machine.
struct Checkout {
  fs::path folder;
  // If set, the files are those of this git revision, and not of the folder.
  std::string commit;
  // Patterns for files to take though git ignores them, and for those to leave out.
  Strings include;
  Strings exclude;
  // Where they are among a build's local files.
  std::string place;
  Location where;
};

// Its packages, where it has any, are Spec::package_sets["sysroot"]; that set's subdirectory,
// include and exclude are repeated here, and hold for a folder or a tarball too.
struct Sysroot {
  fs::path folder;
  std::optional<Download> tarball;
  // A libc that is built from source, with the steps "headers" and "install".
  std::optional<Use> built;
  // What is laid over the packages, where they lack it.
  std::vector<Use> additions;
  std::string subdirectory;
  Strings include;
  Strings exclude;
  // A glibc that is newer than the target's is made to link as that one, and not refused.
  bool derive_glibc = false;
  Location where;
};

// A tool that build systems are told about.
struct Compiler {
  // Its section of the lock.
  std::string family;
  std::string version;
  Use tool;
  // What the names of its files end with: nothing for the default, else "-FAMILY".
  std::string suffix;

  bool has(const std::string& variable, const std::string& word) const {
    return tool.settings.contains(variable) && tool.settings.words(variable, {}) == Strings{word};
  }
};

// What the tools' recipes add to the toolchain, besides their files.
struct Additions {
  std::map<std::string, std::string> environment;
  // Patterns for the folders that hold the target's code.
  Strings target_files;
  Strings allow_functions;
  // Steps that must pass with the finished toolchain.
  std::vector<Use> checks;
  // The kinds of lock file that a project's dependencies are read from.
  struct LockFiles {
    std::string format;
    Strings projects;
    Use check;
  };
  std::vector<LockFiles> dependencies;
};

// Built with the spec's own toolchain.
struct Library {
  // A library that it is built with if the lock has it, and the words of FLAGS that then apply.
  struct Recommended {
    std::string name;
    Strings flags;
  };

  std::string name;
  Use build;
  // Runs a program that links it.
  std::optional<Use> proof;
  // Runs the library's upstream tests, if the spec asks for them.
  std::optional<Use> tests;
  std::vector<Recommended> recommended;
  // The libraries that its build sees, each after its own needs. With no value, all those before it.
  std::optional<Strings> needs;
  // It runs where the compilers do, and not on the target.
  bool for_host = false;
  bool own_tarball = false;
  Strings allow_functions;
  Strings allow_files;
};

inline std::string library_section(const std::string& library) { return "library-" + library; }

// What the SBOM says of a section of the lock, beyond its pins.
struct Origin {
  // Each may be empty.
  std::string name;
  std::string licence;
  // Each is VENDOR:PRODUCT.
  Strings cpes;
  // Patterns for those of its packages whose code the linker may take into a release.
  Strings linked;
};

// Its packages are Spec::package_sets["rootfs"].
struct Rootfs {
  struct File {
    std::string path;
    // At most one of the next three is set. With none, the file that the system already has gets the
    // attributes.
    std::optional<std::string> text;
    fs::path from;
    std::string link;
    std::optional<std::uint32_t> mode;
    std::uint32_t uid = 0;
    std::uint32_t gid = 0;
    std::map<std::string, std::string> attributes;
    // The spec's key that names `from`.
    std::string key;
  };
  struct User {
    std::string name;
    std::uint32_t uid = 0;
    std::uint32_t gid = 0;
    std::string home;
    std::string shell;
  };

  const target::Architecture* architecture = nullptr;
  // False only unpacks: no package script runs.
  bool configure = true;
  std::vector<File> files;
  std::vector<User> users;
  // Each is run by /bin/sh in the finished system, with no network.
  Strings commands;
  Location where;
};

struct Image {
  std::map<std::string, std::string> env;
  std::map<std::string, std::string> labels;
  Strings entrypoint;
  Strings cmd;
  std::string user;
  std::string workdir;
  bool zstd = false;
  Location where;
};

// image.base. A spec that has one always has a rootfs, perhaps an empty one.
struct BaseImage {
  std::string reference;
  const target::Architecture* architecture = nullptr;
  // The public key that must have signed it, if any.
  fs::path key;
  Location where;
};

inline const std::string version_from_git = "git";

// The user's own build, in the image.
struct Release {
  Checkout source;
  std::string command;
  std::map<std::string, std::string> env;
  Strings collect;
  // The collected folder that becomes its top. It may be empty, as may the next three.
  std::string root;
  Strings artifacts;
  std::string test;
  std::string version;
  // Some of "tar", "zip", "deb" and "rpm".
  Strings packages;
  // What a .deb and an .rpm say of themselves, as the recipe's variables.
  Variables about;
  // Where a .deb and an .rpm install the release. If empty, the release's own layout decides.
  std::string prefix;
  bool gzip = false;
  bool split_debug = false;
  bool bundle = false;
  Strings library_path;
  Strings allow_functions;
  Strings allow_files;
  Location where;

  bool is_installed() const {
    return std::ranges::count(packages, "deb") + std::ranges::count(packages, "rpm") > 0;
  }
};

// The user's Python project, built for several versions.
struct Wheels {
  struct Python {
    // As 3.13.
    std::string version;
    // conda's packages: those that build, and those that install and test.
    Use builder;
    Use tester;
    // Set if conda has no Python for the target: a Python for the build machine, and the recipe that builds
    // the target's with it.
    std::optional<std::pair<Use, Use>> from_source;
  };

  Checkout source;
  std::map<std::string, std::string> env;
  std::string test;
  // The policies that a wheel may be tagged for, oldest first.
  std::vector<target::System> policies;
  Strings allow_functions;
  Strings allow_files;
  Location where;
  // Oldest first.
  std::vector<Python> pythons;
  std::string back_end;
  Strings back_end_path;
  std::map<std::string, Strings> config_settings;
  // The back end would ask git for the version, and the source has no .git.
  bool reads_git = false;
  // From the command line, if it gave one.
  std::string version;
};

struct Spec {
  std::string name;
  // The spec's name without that of its row in a matrix.
  std::string base_name;
  std::string description;
  fs::path file;
  // Whether it was found among the shipped specs, and not by a path.
  bool shipped = false;
  bool is_target_name = false;
  // The argument that names just this spec: as it was typed, with ":ROW" added for a matrix.
  std::string address;
  // The lock lies beside the spec's file, and is named after that file or, for a matrix's row, after the
  // spec.
  fs::path lock_file;
  // The spec's file and the files that it extends, and the prefixes of the paths of their locks.
  std::vector<fs::path> own_files;
  std::vector<fs::path> lock_starts;
  // What a new lock inherits from, nearest first. They need not exist.
  std::vector<fs::path> inherited_locks;
  // What `show --json` prints. Its paths are relative, so it is the same on every machine.
  Json document;

  target::Target host;
  std::optional<target::Target> target;
  // Each has a port to the target.
  std::vector<target::System> systems;
  Strings installed;
  bool is_hardened = false;
  std::optional<Sysroot> sysroot;
  // The toolchain is these, each laid over those before it.
  std::vector<Use> tools;
  // The default first.
  std::vector<Compiler> compilers;
  Additions added;
  // Each after those that it needs.
  std::vector<Library> libraries;
  // Packages that become a layer of the image.
  std::optional<Use> sdk;
  std::optional<Rootfs> rootfs;
  std::optional<Image> image;
  std::optional<BaseImage> base;
  std::optional<Release> release;
  std::optional<Wheels> wheels;

  const target::Architecture* builder = nullptr;
  std::shared_ptr<const Recipes> recipes;
  // By recipe: what a step gets when another recipe names it.
  std::map<std::string, Use> named_uses;

  // True if a recipe's step has `runner` in its root.
  bool runs_target_programs = false;

  // All that the lock pins, by the name of its section there.
  std::map<std::string, PackageSet> package_sets;
  std::map<std::string, Source> sources;
  std::map<std::string, Origin> origins;
  // Sources that are on this machine, and so in no lock.
  std::map<std::string, Checkout> checkouts;

  bool has_compiler() const { return !compilers.empty(); }
  // The default, static ones, run on the untouched system.
  bool has_shared_runtimes() const { return has_compiler() && compilers[0].has("RUNTIMES", "shared"); }
  bool has_toolchain() const { return !tools.empty(); }
  bool is_native() const { return host.architecture->triple != builder->triple; }
  bool has_foreign_image() const { return rootfs && rootfs->architecture->triple != builder->triple; }
};

// From a path, the name of a shipped spec, or that of a target: one spec, or one for each row of its matrix.
// FILE:ROW picks a row. Throws UsageError.
// A file with no `name` is a shared part: only `file`, `description` and `document` are filled.
std::vector<Spec> load_all(const std::string& path_or_name);

// As load_all, but refuses a shared part.
std::vector<Spec> load_all_named(const std::string& path_or_name);

// Like load_all and load_all_named, but these refuse a matrix of several rows.
Spec load(const std::string& path_or_name);
Spec load_named(const std::string& path_or_name);

// The spec of a manifest, whose credentials are public already.
Spec load_as_recorded(const fs::path& file);

}  // namespace rootsmith::spec
