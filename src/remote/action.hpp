#pragma once

#include "base/text.hpp"
#include "remote/storage.hpp"
#include "tree/tree.hpp"

namespace rootsmith::remote {

// A command in the protocol's terms.
struct Action {
  tree::Blob name;
  // All that the server needs to run it.
  Blobs blobs;
  bool uses_cache = true;
};

// `folder` is the command's working folder, and must have no links. The protocol's messages for both are
// added to `contents`. A timeout of 0 leaves the limit to the server.
Action describe_action(const tree::Tree& folder, const Strings& arguments, const store::RemoteServer& server,
                       bool uses_cache, unsigned timeout, tree::Contents& contents);

}  // namespace rootsmith::remote
