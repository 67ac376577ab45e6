#pragma once

#include "lock_project.hpp"
#include "registries.hpp"

namespace rootsmith::test {

// This fixture builds tiny images from packages on its loopback mirror, and has a private Docker
// configuration.
struct Pipeline : LockProject {
  Pipeline() {
    variables["DOCKER_CONFIG"] = folder / "docker";
    variables["REGISTRY_AUTH_FILE"] = "";
    write_file(folder / "docker/config.json", "{}");
  }

  void write_spec(const std::string& name, const std::string& body) const {
    write_file(folder / (name + ".yaml"), "schema: 1\nname: " + name + "\n" + body + "\n");
  }

  // An image with one file.
  void write_plain_spec(const std::string& name, const std::string& architecture = "amd64") const {
    write_spec(name, "rootfs: {arch: " + architecture + ", files: [{path: name, text: " + name + "}]}");
  }

  void publish(const std::vector<Deb>& debs) const {
    DebRepository repository{.root = mirror, .architecture = "amd64"};
    repository.add(debs);
    repository.publish();
  }

  // The keys of a rootfs that has busybox, and these packages.
  static std::string busybox_rootfs(const std::string& packages = "") {
    return "rootfs:\n  configure: false\n"
           "  files: [{path: bin/busybox, from: /bin/busybox}, {path: bin/sh, link: busybox}]\n" +
           (packages.empty()
                ? ""
                : "  repositories: [{type: deb, mirror: test, suite: stable, trusted: true}]\n  packages: [" +
                      packages + "]\n");
  }

  std::string sh(const std::string& script, const Strings& arguments = {}) const {
    std::string setting =
        "export PATH=" + shell_quote(fs::path(ROOTSMITH_PROGRAM).parent_path().string()) + ":$PATH";
    for (const auto& [name, value] : variables) setting += " " + name + "=" + shell_quote(value);
    return shell(setting + "\n" + script, folder.path(), arguments);
  }

  Json read_json(const std::string& path) const { return Json::parse(read_file(folder / path)); }
};

}  // namespace rootsmith::test
