#pragma once

#include <functional>

#include "archive/reader.hpp"
#include "base/error.hpp"
#include "tree/tree.hpp"

namespace rootsmith::archives {

// Given a member's normal path, says whether to keep it.
using MemberFilter = std::function<bool(const std::string&)>;

// A member that was kept is a hard link to one that the filter left out.
class LinkToSkippedFile : public Error {
 public:
  using Error::Error;
};

// Reads all remaining members. Hard links become files with the same content; devices and pipes are
// left out. A member that would land outside the tree is refused by name.
tree::Tree unpack(Reader& reader, tree::Contents& contents, const MemberFilter& keep = {});

}  // namespace rootsmith::archives
