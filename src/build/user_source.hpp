#pragma once

#include "spec/spec.hpp"
#include "store/store.hpp"

namespace rootsmith::build {

struct UserSource {
  tree::Tree files;
  // The whole hash, where it comes from git.
  std::string commit;
};

// The source of a release or a library, as git would keep it: no empty folder, and plain modes.
UserSource read_user_source(const std::string& spec_name, const spec::Checkout& checkout,
                            store::Store& store);

}  // namespace rootsmith::build
