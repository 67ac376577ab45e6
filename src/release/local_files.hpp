#pragma once

#include "spec/spec.hpp"
#include "store/store.hpp"

namespace rootsmith::release {

// All that a build reads from this machine, and no lock pins. Both trees have the layout of spec::Standalone.
struct LocalFiles {
  Json document;
  Json build_root;
  // Recipes, patches, keys and small files: they go into the manifest.
  tree::Tree embedded;
  // Folders and large files: they go into a tarball beside it.
  tree::Tree packed;
};

// Without `with_release`, as if the spec had no such section.
LocalFiles read_local_files(const spec::Spec& spec, bool with_release, store::Store& store);

// The embedded files as the manifest has them, and back.
Json embed_files(const tree::Tree& files, const tree::Contents& contents);
tree::Tree extract_files(const Json& embedded, tree::Contents& contents);

}  // namespace rootsmith::release
