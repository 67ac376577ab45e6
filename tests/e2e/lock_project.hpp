#pragma once

#include <catch2/catch.hpp>

#include "base/json.hpp"
#include "support/programs.hpp"
#include "support/repositories.hpp"
#include "support/server.hpp"

namespace rootsmith::test {

// A user's folder of specs, with a store of its own and a mirror on loopback.
struct LockProject {
  Completed run(const Strings& arguments) const { return rootsmith(arguments, folder.path(), variables); }

  // Runs rootsmith, which must succeed, and returns its standard output.
  std::string succeed(const Strings& arguments) const {
    const auto result = run(arguments);
    INFO(join(arguments, " ") << "\n" << result.err);
    REQUIRE(result.status == 0);
    return result.out;
  }

  // Runs rootsmith, which must exit with `status`, and returns its standard error.
  std::string fail(const Strings& arguments, int status = 1) const {
    const auto result = run(arguments);
    INFO(join(arguments, " ") << "\n" << result.err);
    CHECK(result.status == status);
    return result.err;
  }

  // Returns NAME=VERSION for each package of the section, in the lock's order.
  Strings pins(const std::string& spec, const std::string& section = "sysroot") const {
    const auto lock = Json::parse(read_file(folder / (spec + ".lock")));
    Strings found;
    for (const auto& package : lock.at("sections").at(section).at("packages")) {
      found.push_back(package.value("name", "") + "=" + package.value("version", ""));
    }
    return found;
  }

  // Builds the sysroot from the lock, and returns the folder that it is unpacked in.
  fs::path build_sysroot(const std::string& spec) const {
    succeed({"build", spec + ".yaml", "--only", "sysroot", "--locked"});
    shell(R"(rm -rf sysroot; mkdir sysroot; tar -C sysroot -xf "out/$1-sysroot.tar.zst")", folder.path(),
          {spec});
    return folder / "sysroot";
  }

  TempDir folder;
  fs::path mirror = folder / "mirror";
  fs::path store = folder / "store";
  Server server{mirror};
  Environment variables{{"ROOTSMITH_CACHE", store},
                        {"XDG_CONFIG_HOME", folder.path()},
                        {"ROOTSMITH_MIRROR_TEST", server.url()}};
};

}  // namespace rootsmith::test
