#include "archive/unpack.hpp"

#include <fmt/format.h>

#include <climits>

#include "base/error.hpp"
#include "tree/path.hpp"

namespace rootsmith::archives {
namespace {

constexpr std::size_t most_members = 5'000'000;
constexpr std::uint64_t most_bytes = std::uint64_t{64} << 30;
// A tree holds each path whole, so a few deep members would fill the memory with the folders above them.
constexpr std::uint64_t most_path_bytes = 256 << 20;
constexpr std::uint64_t most_implied_path_bytes = 32 << 20;

class Unpacker {
 public:
  Unpacker(const Members& members, tree::Contents& contents, const MemberFilter& keep)
      : members_(members), contents_(contents), keep_(keep) {}

  void add(const Member& member, const std::string& path) {
    check_expansion(member.size);
    count_path(path);
    tree::Entry entry{
        .mode = member.mode, .uid = member.uid, .gid = member.gid, .attributes = member.attributes};
    if (member.type == Member::Type::link) {
      entry.kind = tree::Kind::link;
      entry.mode = 0777;
      entry.target = member.target;
      if (entry.target.empty()) throw Error(fmt::format("the link '{}' has no target", member.path));
    } else if (member.type != Member::Type::directory) {
      entry.kind = tree::Kind::file;
      if (member.type == Member::Type::hard_link) return add_hard_link(member, path, entry);
      entry.content = read_content();
    }
    tree_.put(path, entry);
  }

  tree::Tree take() { return std::move(tree_); }

 private:
  void count_path(const std::string& path) {
    const auto* parent = tree_.find(tree::parent_of(path));
    const bool is_direct =
        path.size() >= PATH_MAX || (parent != nullptr && parent->kind == tree::Kind::directory);
    const auto place = is_direct ? path : tree_.resolve(path, false).value_or(path);
    if (place.size() >= PATH_MAX) throw Error(members_.name + ": a member's path is longer than 4095 bytes");
    path_bytes_ += place.size();
    for (auto above = tree::parent_of(place); !is_direct && tree_.find(above) == nullptr;
         above = tree::parent_of(above))
      implied_path_bytes_ += above.size();
    if (path_bytes_ > most_path_bytes || implied_path_bytes_ > most_implied_path_bytes)
      throw Error(members_.name + ": its paths are too many and too deep to hold in memory");
  }

  void check_expansion(std::uint64_t more) const {
    if (more > most_bytes - bytes_) throw Error(members_.name + ": it expands to more than 64 GiB");
  }

  tree::Blob read_content() {
    return contents_.add([&](const Sink& sink) {
      members_.read([&](std::string_view piece) {
        check_expansion(piece.size());
        bytes_ += piece.size();
        sink(piece);
      });
    });
  }

  // tar keeps the content with the first name, and cpio with the last.
  void add_hard_link(const Member& member, const std::string& path, tree::Entry entry) {
    const auto first = tree_.resolve(tree::normalize(member.target), false).value_or("");
    const auto* original = tree_.find(first);
    const bool has_original = original != nullptr && original->kind != tree::Kind::directory;
    if (member.size == 0) {
      if (!has_original) {
        const auto message =
            fmt::format("'{}' is a hard link to '{}', which was not unpacked", member.path, member.target);
        if (keep_ && !keep_(tree::normalize(member.target))) throw LinkToSkippedFile(message);
        throw Error(message);
      }
      other_names_[first].push_back(tree_.put(path, *original));
      return;
    }
    entry.content = read_content();
    tree_.put(path, entry);
    if (has_original) tree_.put(first, entry);
    for (const auto& name : other_names_[first]) tree_.put(name, entry);
  }

  const Members& members_;
  tree::Contents& contents_;
  const MemberFilter& keep_;
  tree::Tree tree_;
  std::map<std::string, Strings> other_names_;
  std::uint64_t bytes_ = 0;
  std::uint64_t path_bytes_ = 0;
  std::uint64_t implied_path_bytes_ = 0;
};

}  // namespace

tree::Tree unpack(Reader& reader, tree::Contents& contents, const MemberFilter& keep) {
  return unpack(
      Members{reader.name(), [&] { return reader.next(); }, [&](const Sink& sink) { reader.read(sink); }},
      contents, keep);
}

tree::Tree unpack(const Members& members, tree::Contents& contents, const MemberFilter& keep) {
  Unpacker unpacker(members, contents, keep);
  std::size_t count = 0;
  while (const auto member = members.next()) {
    if (++count > most_members)
      throw Error(fmt::format("the archive has more than {} members", most_members));
    const auto path = tree::normalize(member->path);
    if (member->type != Member::Type::special && (!keep || keep(path))) unpacker.add(*member, path);
  }
  return unpacker.take();
}

}  // namespace rootsmith::archives
