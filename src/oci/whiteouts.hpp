#pragma once

#include "archive/reader.hpp"
#include "tree/tree.hpp"

// Layers as changes to what is below them.
namespace rootsmith::oci {

// Lays a layer's tar over a system, and deletes what its whiteouts name. `hear` gets each member's
// path before its content is read.
void apply_layer(tree::Tree& system, const archives::File& layer, tree::Contents& contents,
                 const std::function<void(const std::string&)>& hear = {});

// Adds to a layer a whiteout for all that `below` has and `system` lacks.
void add_whiteouts(tree::Tree& layer, const tree::Tree& below, const tree::Tree& system,
                   tree::Contents& contents);

}  // namespace rootsmith::oci
