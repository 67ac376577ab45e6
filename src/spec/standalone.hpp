#pragma once

#include "spec/spec.hpp"

namespace rootsmith::spec {

// A spec cut loose from this machine, with the files that it names laid out in one folder.
struct Standalone {
  // Its paths are relative to that folder. A sysroot folder is "sysroot", and a release's source "source".
  Json document;
  // Goes to build_root_place. Null if the spec needs none.
  Json build_root;
  // Where each file or folder goes, and where it is now.
  std::map<std::string, fs::path> files;
};

inline const std::string build_root_place = "images/build-root.yaml";

Standalone make_standalone(const Spec& spec);

// Where it puts the file that the spec names under a key such as "rootfs.files.0.from".
std::string standalone_place(const fs::path& file, const std::string& key);

}  // namespace rootsmith::spec
