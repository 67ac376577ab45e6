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

// A source of members, for formats that Reader does not know.
struct Members {
  std::string name;
  std::function<std::optional<Member>()> next;
  // The current member's content.
  Producer read;
};

// Reads all remaining members. Hard links become files with the same content; devices and pipes are
// left out. A member that would land outside the tree is refused by name.
tree::Tree unpack(Reader& reader, tree::Contents& contents, const MemberFilter& keep = {});
tree::Tree unpack(const Members& members, tree::Contents& contents, const MemberFilter& keep = {});

}  // namespace rootsmith::archives
