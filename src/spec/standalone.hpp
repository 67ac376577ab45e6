#pragma once

#include "spec/spec.hpp"

namespace rootsmith::spec {

// A spec cut loose from this machine, to be laid out in one folder with rootsmith's data.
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

}  // namespace rootsmith::spec
