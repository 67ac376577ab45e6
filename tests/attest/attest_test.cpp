#include <catch2/catch.hpp>

#include "attest/components.hpp"
#include "attest/spdx_licences.hpp"
#include "support/shipped_builds.hpp"

namespace rootsmith::attest {
namespace {

// Maps each lock section to "A/B", where the outputs A contain its packages, and the outputs B only needed
// them to build.
std::map<std::string, std::string> parts_played(const std::string& name, const Strings& only) {
  const auto spec = spec::load(name);
  std::map<std::string, std::string> parts;
  for (const auto& component :
       components_of({spec, packages::read_current_lock(spec), test::graph_of(spec, only)}))
    parts[component.section] = join(component.contained_in, " ") + "/" + join(component.needed_for, " ");
  return parts;
}

TEST_CASE("the SBOM of a plain Debian image has only what its graph used") {
  CHECK(parts_played("ci", {}) == std::map<std::string, std::string>{{"rootfs", "rootfs image/"}});
}

TEST_CASE("a source has each name that scanners know it by") {
  const auto cpes = [](const std::string& recipe, const std::string& version) {
    const auto products = recipe::Recipes::in({})->at(recipe, {}).root["cpe"].texts();
    return Component{.package = {.format = lock::Format::source, .version = version},
                     .origin = {.cpes = products}}
        .cpes();
  };
  const std::string rest = ":*:*:*:*:*:*:*";
  CHECK(cpes("curl", "8.14.1-2+deb13u7") ==
        Strings{"cpe:2.3:a:haxx:libcurl:8.14.1" + rest, "cpe:2.3:a:haxx:curl:8.14.1" + rest});
  CHECK(cpes("llvm", "1:19.1.7") == Strings{"cpe:2.3:a:llvm:llvm:19.1.7" + rest});
  CHECK(cpes("libsodium", "1.0.18-1") == Strings{"cpe:2.3:a:libsodium_project:libsodium:1.0.18" + rest});
}

TEST_CASE("a toolchain holds its sources and QEMU, and only needed its build root") {
  const std::string held = "toolchain/";
  CHECK(parts_played("centos7-aarch64", {"sysroot", "toolchain"}) ==
        std::map<std::string, std::string>{{"binutils", held},
                                           {"gcc", held},
                                           {"gmp", held},
                                           {"isl", held},
                                           {"mpc", held},
                                           {"mpfr", held},
                                           {"emulator", held},
                                           {"sysroot", "sysroot toolchain/"},
                                           {"build-root", "/toolchain"},
                                           {"build-compiler", "/toolchain"}});
  CHECK(parts_played("centos7-aarch64-native", {"toolchain"}).at("emulator") == "/toolchain");
  const auto library = parts_played("debian12-armv7-libllvm", {"library"});
  CHECK(library.at("library-llvm") == "library-llvm/");
  CHECK(library.at("gcc") == "/library-llvm");
}

TEST_CASE("licences become SPDX expressions, and an unknown one a reference") {
  SpdxLicences licences;
  CHECK(licences.expression({"GPL-2+ or Expat", "Zlib"}) == "(GPL-2.0-or-later OR MIT) AND Zlib");
  CHECK(licences.expression({}) == "NOASSERTION");
  CHECK(licences.expression({"Mine+"}) == "LicenseRef-mine-plus");
  CHECK(licences.references().at("LicenseRef-mine-plus") == "Mine+");
}

}  // namespace
}  // namespace rootsmith::attest
