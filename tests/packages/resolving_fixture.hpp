#pragma once

#include "packages/section.hpp"
#include "support/failures.hpp"
#include "support/server.hpp"
#include "target/table.hpp"

namespace rootsmith::test {

// One package set, on the mirror "test" that serves `root`.
struct Resolving {
  Resolving(spec::Repository::Type type, const std::string& architecture)
      : set{.architecture = target::Table::shipped().find(architecture),
            .repositories = {{.type = type, .mirror = "test"}}} {}

  spec::Repository& repository() { return set.repositories.at(0); }

  // Each call starts with an empty store.
  void resolve(const std::function<lock::Section(packages::Context&)>& work) {
    const TempDir cache;
    store::Store store(cache.path());
    store::Downloads downloads(store, {.mirrors = {{"test", server.url()}}});
    packages::Context context{store, downloads};
    section = work(context);
  }

  // NAME=VERSION of each chosen package.
  Strings solve(const Strings& names) {
    set.packages = names;
    resolve([&](packages::Context& context) { return packages::resolve_section(set, pins, {}, context); });
    Strings chosen;
    for (const auto& package : section.packages) chosen.push_back(package.name + "=" + package.version);
    return chosen;
  }

  std::string refusal(const Strings& names) {
    return failure_of([&] { solve(names); });
  }

  void pin(const fs::path& file) {
    set.files.push_back(
        {.mirror = "test", .path = file.lexically_relative(root.path()), .sha256 = sha256_file(file)});
  }

  TempDir root;
  Server server{root.path()};
  spec::PackageSet set;
  packages::Pins pins;
  lock::Section section;
};

inline void edit_file(const fs::path& file, const std::string& from, const std::string& to) {
  write_file(file, replace_all(read_file(file), from, to));
}

}  // namespace rootsmith::test
