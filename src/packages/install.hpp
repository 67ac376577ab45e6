#pragma once

#include <vector>

#include "archive/reader.hpp"
#include "lock/lock.hpp"
#include "tree/tree.hpp"

namespace rootsmith::packages {

// One package file as a tree: its files under "data", and under "control" what merging and
// configuring need. A file whose path `keep` rejects may be left out.
tree::Tree unpack(const lock::Package& package, const archives::File& file, tree::Contents& contents,
                  const std::function<bool(const std::string&)>& keep = {});

struct Unpacked {
  lock::Package package;
  tree::Tree tree;
};

// The "data" of all packages as one tree, the same in whatever order they are given. Where two ship
// one path with different content, Replaces decides, or else it is an error that names both.
// Conda's prefix placeholders become `prefix`, the absolute path that the tree will be used at.
// A conflict is no error at a path that `will_go` accepts.
tree::Tree merge(const std::vector<Unpacked>& packages, tree::Contents& contents, const std::string& prefix,
                 const std::function<bool(const std::string&)>& will_go = {});

}  // namespace rootsmith::packages
