#include "spec/shipped.hpp"
#include "spec_folder.hpp"

namespace rootsmith::spec {
namespace {

// Lists the libraries in build order, each with the libraries that its build can see.
std::string outline(const Spec& spec) {
  Strings lines;
  for (const auto& library : spec.libraries)
    lines.push_back(library.name + "(" + join(library.needs.value_or(Strings{"all"}), " ") + ")");
  return join(lines, " ");
}

const std::string own_library = "source: {url: 'https://example.org/a.tar'}, build: cmake";

TEST_CASE_METHOD(SpecFolder, "a library brings in those that it needs, and sees no others") {
  CHECK(outline(read(on_centos + "libraries: [sqlite, curl, libpng]")) ==
        "sqlite() openssl() zlib() brotli() nghttp2() zstd() curl(openssl zlib brotli nghttp2 zstd) "
        "libpng(zlib)");
  CHECK(outline(read(on_centos + "libraries: [bzip2, {name: a, needs: [libpng], " + own_library +
                     "}, {name: b, " + own_library + "}, {name: xz, needs: [b]}]")) ==
        "bzip2() zlib() libpng(zlib) a(zlib libpng) b(all) xz(bzip2 zlib libpng a b)");
}

TEST_CASE_METHOD(SpecFolder, "a lock may lack a library that is only recommended") {
  const auto spec = read(on_centos + "libraries: [curl, zstd, {name: brotli, " + own_library + "}]");
  CHECK(spec.sources.at("library-nghttp2").is_optional);
  CHECK(!spec.sources.at("library-zstd").is_optional);
  CHECK(!spec.sources.at("library-zlib").is_optional);
  CHECK_THAT(outline(spec), Catch::Contains("curl(openssl zlib nghttp2 zstd) brotli(all)"));
}

TEST_CASE_METHOD(SpecFolder, "a library of the spec's own can be a Debian source package") {
  const auto source = read(on_centos +
                           "libraries: [{name: a, build: cmake, source: {package: b, suite: trixie, "
                           "without_patches: {c: why}}}]")
                          .sources.at("library-a");
  CHECK(source.package == "b");
  CHECK(source.takes_patches);
  CHECK(!source.may_lack_patches);
  CHECK(source.security->suite == "trixie-security");
  CHECK(source.without_patches == Strings{"c"});
}

TEST_CASE("each file that a recipe names has a day on which the mirror had it") {
  int count = 0;
  for (const auto& [name, files] : recipe::files_named("recipe.yaml", {shipped_path("recipes")})) {
    for (const auto& version : Recipes::in({})->at(name, {}).root["versions"].items) {
      if (version["source"]["mirror"].text != "debian") continue;
      INFO(name << " " << version.key);
      CHECK(version["seen"]);
      ++count;
    }
  }
  CHECK(count >= 5);
}

TEST_CASE_METHOD(SpecFolder, "the spec's entry for a needed library wins, and its flags come last") {
  auto spec = read(on_centos + "libraries: [{name: libpng, flags: ['-DA=@B@']}, {name: zlib, shared: true}]");
  CHECK(spec.libraries.at(0).build.settings["LINKAGE"] == Strings{"shared"});
  CHECK(spec.libraries.at(1).build.settings["FLAGS"].front() == "-DPNG_SHARED=OFF");
  CHECK(spec.libraries.at(1).build.settings["FLAGS"].back() == "-DA=@B@");
}

TEST_CASE_METHOD(SpecFolder, "every library of the catalogue has patches and a licence, and can be named") {
  const auto all = Recipes::in({})->libraries();
  CHECK(all.size() >= 14);
  for (const auto* recipe : all) {
    INFO(recipe->name);
    const auto spec = read(on_centos + "libraries: [" + recipe->name + "]");
    CHECK(spec.sources.at("library-" + recipe->name).takes_patches);
    CHECK(!spec.origins.at("library-" + recipe->name).licence.empty());
  }
}

TEST_CASE_METHOD(SpecFolder, "libraries that cannot be built are refused, with the reason") {
  const auto refused = [&](const std::string& entries, const std::string& cause) {
    check_refused(on_centos + "libraries: [" + entries + "]", 4, cause);
  };
  refused("opensll", "Did you mean 'openssl'?");
  refused("gmp", "the catalogue has no library 'gmp'");
  refused("{name: ncurses, test: true}", "has no 'tests'");
  refused("{name: a, build: cmake, source: {package: b}}", "'package' and 'suite' go together");
  refused("{name: a, build: cmake, source: {package: b, suite: trixy}}", "Did you mean 'trixie'?");
  refused("zlib, zlib", "given twice");
  refused("{name: zlib, version: 9}", "has no version '9'");
  refused("{name: zlib, needs: [libpng]}", "zlib -> libpng -> zlib");
  refused("libpng, {name: zlib, into: tarball}", "does not go into the sysroot");
  refused("{name: zlib, source: {url: 'https://example.org/a.tar'}}", "needs 'build', or the 'version'");
  refused("{name: a, shared: true, " + own_library + "}", "takes no 'shared'");
  refused("{name: a, build: conda}", "go together");
  refused("{name: a, build: cmake, source: {folder: t.yaml}}", "is not a folder");
  refused("{name: a, build: cmake, source: {folder: ., url: 'https://example.org/a.tar'}}", "takes no 'url'");

  write("recipes/zlib/recipe.yaml",
        "schema: 1\nextends: zlib\nchoices: {LIBC: {glibc: {UNFIT: it is for musl}}}");
  check_refused(on_centos + "libraries: [curl]\nrecipes: [recipes]", 4,
                "zlib cannot be built for aarch64-unknown-linux-gnu: it is for musl");
}

TEST_CASE_METHOD(SpecFolder, "gdb needs a cross toolchain with C++") {
  CHECK(read(on_centos + "gdb: {version: 16}").sources.at("gdb").package_version == "16.3");
  check_refused(on_centos + "gdb: {version: 16}\ngcc: {languages: [c]}", 4, "needs a C++ compiler");
  check_refused(on_centos + "gdb: {version: 16}\nhost: aarch64\nrootfs: null", 4, "no gdb that runs on");
}

TEST_CASE_METHOD(SpecFolder, "a spec that replaces an image's packages drops its recommended ones too") {
  CHECK(!read(on_centos + "rootfs: {packages+: [ccache]}").package_sets.at("rootfs").recommended.empty());
  CHECK(read(on_centos + "rootfs: {packages: [ccache]}").package_sets.at("rootfs").recommended.empty());
}

}  // namespace
}  // namespace rootsmith::spec
