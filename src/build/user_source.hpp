#pragma once

#include "spec/spec.hpp"
#include "store/store.hpp"

namespace rootsmith::build {

struct UserSource {
  tree::Tree files;
  // The whole hash, where it comes from a commit.
  std::string commit;
};

// The source of a release or a library, as git sees it: no empty folder, and plain modes.
UserSource read_user_source(const spec::Checkout& checkout, store::Store& store);

// Every file and link below a folder that `is_wanted`, with no regard to git. It enters no unwanted folder.
tree::Tree read_plain_folder(const fs::path& folder, const std::function<bool(const std::string&)>& is_wanted,
                             store::Store& store);

}  // namespace rootsmith::build
