#pragma once

#include "spec/spec.hpp"
#include "store/store.hpp"

namespace rootsmith::build {

struct UserSource {
  tree::Tree files;
  // The whole hash, where it comes from git.
  std::string commit;
};

// The source of a spec's release build, as git would keep it: no empty folder, and plain modes.
UserSource read_user_source(const std::string& spec_name, const spec::Release& release, store::Store& store);

}  // namespace rootsmith::build
