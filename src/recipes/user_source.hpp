#pragma once

#include "recipes/inputs.hpp"

namespace rootsmith::recipes {

struct UserSource {
  tree::Tree files;
  // The whole hash, where it comes from git.
  std::string commit;
};

// The source of the spec's release build, as git would keep it: no empty folder, and plain modes.
UserSource read_user_source(const spec::Spec& spec, store::Store& store);

// The files and links below a folder that `keep` accepts, in folders that `enter` accepts.
tree::Tree read_some(const fs::path& folder, tree::Contents& contents,
                     const std::function<bool(const std::string&)>& enter,
                     const std::function<bool(const std::string&)>& keep);

}  // namespace rootsmith::recipes
