#include <fmt/format.h>

#include <condition_variable>

#include "base/digest.hpp"
#include "e2e/lock_project.hpp"

namespace rootsmith::test {
namespace {

struct Locking : LockProject {
  Locking() { release("1"); }

  // Publishes a new version of each package, and drops the older ones from the mirror's index.
  void release(const std::string& version) {
    archive.stanzas.clear();
    for (const std::string name : {"app", "lib", "tool"}) {
      const auto needs = name == "app" ? Strings{"lib"} : Strings{};
      const Files files{{"usr/" + name, name + version}};
      if (with_conda) {
        add_to_channel({name, needs, files, version}, mirror);
      } else {
        archive.add({{name, needs.empty() ? needs : Strings{"Depends: lib"}, files, version}});
      }
    }
    archive.publish();
  }

  void ask_for(const std::string& packages) const {
    write_file(folder / "mine.yaml", fmt::format("schema: 1\nname: mine\ntarget: {{triple: arm64}}\n"
                                                 "sysroot:\n  repositories: [{}]\n  packages: [{}]\n",
                                                 repository, packages));
  }

  Strings lock(const std::string& packages, const Strings& options = {}) const {
    ask_for(packages);
    Strings arguments{"lock", "mine.yaml"};
    append(arguments, options);
    succeed(arguments);
    return pins("mine");
  }

  std::string lock_text() const { return read_file(folder / "mine.lock"); }

  DebRepository archive{.root = mirror, .architecture = "arm64"};
  std::string repository = "{type: deb, mirror: test, suite: stable, trusted: true}";
  bool with_conda = false;
};

TEST_CASE_METHOD(Locking, "a lock is sorted, names no host, and is not written again while it is current") {
  CHECK(lock("tool, app") == Strings{"app=1", "lib=1", "tool=1"});
  const auto text = lock_text();
  CHECK_THAT(text, Catch::Contains(R"("mirror": "test", "path": "pool/app_1_all.deb")") &&
                       !Catch::Contains("127.0.0.1"));
  release("2");
  const auto requests = server.requests().size();
  lock("app, tool");
  CHECK(lock_text() == text);
  CHECK(server.requests().size() == requests);
}

TEST_CASE_METHOD(Locking, "pins stay until --update moves them") {
  CHECK(lock("app") == Strings{"app=1", "lib=1"});
  release("2");
  CHECK(lock("app, tool") == Strings{"app=1", "lib=1", "tool=2"});
  CHECK(succeed({"lock", "mine.yaml", "--update", "app"}) == "- sysroot:\n  - `app` 1 -> 2\n");
  CHECK(lock("app") == Strings{"app=2", "lib=1"});
  CHECK_THAT(fail({"lock", "mine.yaml", "--update", "tool"}, 2),
             Catch::Contains("no such package or section"));
  CHECK(lock("app", GENERATE(Strings{"--update"}, Strings{"--update", "sysroot"})) ==
        Strings{"app=2", "lib=2"});
}

TEST_CASE_METHOD(Locking, "a pin that is in the way, or gone, fails the lock and leaves it as it was") {
  lock("app");
  const auto text = lock_text();
  release("2");
  archive.add({{"modern", {"Depends: lib (>= 2)"}}});
  archive.publish();
  ask_for("app, modern");
  CHECK_THAT(fail({"lock", "mine.yaml"}),
             Catch::Contains("mine.yaml:6: locking sysroot") && Catch::Contains("--update NAME"));
  remove_tree(store);
  fs::remove(mirror / "pool/lib_1_all.deb");
  CHECK_THAT(fail({"lock", "mine.yaml"}), Catch::Contains("dropped the pinned lib 1"));
  CHECK(lock_text() == text);
  CHECK(lock("app, modern", {"--update", "lib"}) == Strings{"app=1", "lib=2", "modern=1"});
}

TEST_CASE_METHOD(Locking, "a version that the spec names moves a pin, and --update leaves it") {
  lock("app");
  archive.add({{.name = "lib", .version = "2"}, {.name = "lib", .version = "3"}});
  archive.publish();
  CHECK(lock("app, lib=2") == Strings{"app=1", "lib=2"});
  CHECK(lock("app, lib=2", {"--update", "lib"}) == Strings{"app=1", "lib=2"});
}

TEST_CASE_METHOD(Locking, "--locked and --check refuse a missing or stale lock, which a plain build renews") {
  const auto strict =
      GENERATE(Strings{"build", "mine.yaml", "--locked"}, Strings{"lock", "mine.yaml", "--check"});
  ask_for("app");
  CHECK_THAT(fail(strict), Catch::Contains("mine.lock: the lock is missing"));
  succeed({"build", "mine.yaml"});
  write_file(folder / "mine.yaml",
             read_file(folder / "mine.yaml") + "  exclude: [usr/share] # no new package\n");
  succeed(strict);

  release("2");
  ask_for("app, tool");
  CHECK_THAT(fail(strict), Catch::Contains("the lock is stale: the spec has changed in sysroot"));
  CHECK(pins("mine") == Strings{"app=1", "lib=1"});
  succeed({"build", "mine.yaml"});
  CHECK(pins("mine") == Strings{"app=1", "lib=1", "tool=2"});
}

TEST_CASE_METHOD(Locking, "a new lock inherits the pins of the spec that it extends") {
  lock("app");
  release("2");
  write_file(folder / "child.yaml", "name: child\nextends: mine.yaml\nsysroot: {packages+: [tool]}\n");
  succeed({"lock", "child.yaml"});
  CHECK(pins("child") == Strings{"app=1", "lib=1", "tool=2"});

  archive.add({{"modern", {"Depends: lib (>= 2)"}}});
  archive.publish();
  write_file(folder / "bold.yaml", "name: bold\nextends: mine.yaml\nsysroot: {packages+: [modern]}\n");
  CHECK_THAT(run({"lock", "bold.yaml"}).err, Catch::Contains("lib is 2, where the inherited lock has 1"));
  CHECK(pins("bold") == Strings{"app=1", "lib=2", "modern=1"});
}

TEST_CASE_METHOD(Locking, "--update moves the build root only when it is named") {
  archive.architecture = "amd64";
  release("1");
  write_file(
      folder / "root.yaml",
      fmt::format("schema: 1\nname: root\nrootfs: {{repositories: [{}], packages: [tool]}}\n", repository));
  write_file(folder / "mine.yaml",
             "name: mine\nextends: root.yaml\nbuild_root: root.yaml\nrootfs: {packages: [lib]}\n");
  succeed({"lock", "mine.yaml"});
  release("2");
  CHECK(succeed({"lock", "mine.yaml", "--update"}) == "- rootfs:\n  - `lib` 1 -> 2\n");
  CHECK_THAT(fail({"lock", "mine.yaml", "--update", "tool"}, 2), Catch::Contains("--update build-root"));
  CHECK(succeed({"lock", "mine.yaml", "--update", "build-root"}) == "- build-root:\n  - `tool` 1 -> 2\n");
}

TEST_CASE_METHOD(Locking, "conda pins stay and move as Debian's do, and build with no micromamba or apt") {
  with_conda = true;
  release("1");
  repository = "{type: conda, mirror: test}";
  lock("app");
  release("2");
  CHECK(lock("app, tool") == Strings{"app=1", "lib=1", "tool=2"});
  CHECK(succeed({"lock", "mine.yaml", "--update", "app"}) == "- sysroot:\n  - `app` 1 -> 2\n");
  ask_for("app, nosuch");
  CHECK_THAT(fail({"lock", "mine.yaml"}), Catch::Contains("nosuch"));

  ask_for("app, tool");
  remove_tree(store);
  variables["PATH"] = folder / "empty";
  const auto sysroot = build_sysroot("mine");
  CHECK(read_file(sysroot / "usr/app") == "app2");
  CHECK(read_file(sysroot / "usr/lib") == "lib1");
}

TEST_CASE_METHOD(Locking,
                 "a build from a lock reads no index, runs no package manager, and then works offline") {
  lock("app");
  remove_tree(store);
  remove_tree(mirror / "dists");
  variables["PATH"] = folder / "empty";
  CHECK_THAT(fail({"build", "mine.yaml", "--offline"}), Catch::Contains("--offline forbids"));
  CHECK(read_file(build_sysroot("mine") / "usr/app") == "app1");
  remove_tree(mirror);
  remove_tree(store / "results");
  succeed({"build", "mine.yaml", "--offline"});
}

TEST_CASE_METHOD(Locking,
                 "nothing wrong from a mirror enters the store, and a damaged download is fetched again") {
  lock("app");
  const auto check_downloads = [&] {
    for (const auto& file : fs::directory_iterator(store / "downloads")) {
      CHECK(file.path().filename() == sha256_file(file).hex());
    }
  };
  const Server missing(folder / "nothing");
  const Server lying([](const Server::Request&) { return Server::Reply{.body = "other bytes"}; });
  variables["ROOTSMITH_MIRROR_TEST"] = missing.url() + " " + lying.url();
  CHECK_THAT(fail({"build", "mine.yaml"}),
             Catch::Contains("not found (404)") && Catch::Contains("wrong bytes"));
  check_downloads();

  variables["ROOTSMITH_MIRROR_TEST"] += " " + server.url();
  CHECK(read_file(build_sysroot("mine") / "usr/app") == "app1");
  write_file(store / "downloads" / sha256_file(mirror / "pool/app_1_all.deb").hex(), "rot");
  remove_tree(store / "results");
  CHECK(read_file(build_sysroot("mine") / "usr/app") == "app1");
  check_downloads();
}

TEST_CASE_METHOD(Locking, "packages are fetched side by side, even with one job") {
  lock("app, tool");
  std::mutex mutex;
  std::condition_variable arrival;
  int arrived = 0;
  const Server gate([&](const Server::Request& request) {
    std::unique_lock held(mutex);
    ++arrived;
    arrival.notify_all();
    const bool together = arrival.wait_for(held, std::chrono::seconds(20), [&] { return arrived >= 3; });
    return together ? Server::file(request, mirror) : Server::Reply{.status = 404};
  });
  variables["ROOTSMITH_MIRROR_TEST"] = gate.url();
  succeed({"build", "mine.yaml", "-j", "1"});
  CHECK(gate.count(".deb") == 3);
}

TEST_CASE_METHOD(Locking, "a private repository's password is used, and never written in the lock") {
  const Server guarded([&](const Server::Request& request) {
    return request.header("authorization") == "Basic bWU6c2VjcmV0" ? Server::file(request, mirror)
                                                                   : Server::Reply{.status = 401};
  });
  repository = replace_all(repository, "mirror: test",
                           "url: '" + replace_all(guarded.url(), "//", "//me:secret@") + "'");
  lock("app");
  CHECK_THAT(lock_text(),
             Catch::Contains(guarded.url() + "/pool/app_1_all.deb") && !Catch::Contains("secret"));
  CHECK(read_file(build_sysroot("mine") / "usr/app") == "app1");
}

TEST_CASE("every shipped lock is current") {
  for (const auto* shelf : {"specs", "images"}) {
    for (const auto& entry : fs::directory_iterator(fs::path(ROOTSMITH_SOURCE_DIR) / shelf)) {
      const auto& file = entry.path();
      if (file.extension() != ".lock") continue;
      CHECK_THAT(rootsmith({"lock", "--check", file.stem()}).err, Catch::EndsWith("is up to date\n"));
    }
  }
}

}  // namespace
}  // namespace rootsmith::test
