// Format 6, and format 4 with a file of 4 GiB or more, strip their cpio archive: each member starts with
// "07070X" and a number, and the package's header has that file's name, mode and size.
#include "packages/rpm/payload.hpp"

#include <sys/stat.h>

#include <charconv>
#include <fstream>
#include <set>

#include "packages/rpm/header.hpp"
#include "packages/rpm/tags.hpp"

namespace rootsmith::packages::rpm {
namespace {

constexpr std::string_view stripped_magic = "07070X";

struct ListedFile {
  archives::Member member;
  // A ghost is a file that the package owns but does not contain.
  bool is_ghost = false;
};

// Of hard links, the last has the content. The others lead to the first, as archives::unpack wants them.
void join_hard_links(const Header& header, std::vector<ListedFile>& files) {
  const auto devices = header.numbers(tags::file_devices), inodes = header.numbers(tags::file_inodes);
  std::map<std::pair<std::uint64_t, std::uint64_t>, archives::Member*> latest;
  for (std::size_t i = 0; i < std::min({files.size(), devices.size(), inodes.size()}); ++i) {
    auto& member = files[i].member;
    if (member.type != archives::Member::Type::file || files[i].is_ghost || inodes[i] == 0) continue;
    auto* before = std::exchange(latest[{devices[i], inodes[i]}], &member);
    if (before == nullptr) continue;
    before->size = 0;
    member.type = archives::Member::Type::hard_link;
    member.target = before->type == member.type ? before->target : before->path;
  }
}

std::vector<ListedFile> listed_files(const Header& header) {
  using Type = archives::Member::Type;
  constexpr std::uint64_t ghost = 64;
  const auto names = header.texts(tags::file_names), folders = header.texts(tags::folders),
             targets = header.texts(tags::file_targets);
  const auto places = header.numbers(tags::file_folders), modes = header.numbers(tags::file_modes, 2),
             flags = header.numbers(tags::file_flags), sizes = header.numbers(tags::long_file_sizes, 8);
  std::vector<ListedFile> files;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i >= std::min({places.size(), modes.size(), sizes.size()}) || places[i] >= folders.size())
      throw Error("its header's list of files is not whole");
    const auto type = S_ISREG(modes[i])   ? Type::file
                      : S_ISLNK(modes[i]) ? Type::link
                      : S_ISDIR(modes[i]) ? Type::directory
                                          : Type::special;
    files.push_back({{.path = folders[places[i]] + names[i],
                      .type = type,
                      .mode = static_cast<std::uint32_t>(modes[i] & 07777),
                      .size = type == Type::file || type == Type::link ? sizes[i] : 0,
                      .target = type == Type::link && i < targets.size() ? targets[i] : ""},
                     i < flags.size() && (flags[i] & ghost) != 0});
  }
  join_hard_links(header, files);
  return files;
}

class StrippedPayload {
 public:
  StrippedPayload(const archives::File& file, const Header& header)
      : stream_(file, archives::Reader::Format::compressed_stream), files_(listed_files(header)) {
    if (stream_.next()) magic_ = take(stripped_magic.size());
  }

  // Some other writers give long sizes with an ordinary archive.
  bool is_stripped() const { return magic_ == stripped_magic; }

  std::optional<archives::Member> next() {
    if (!seen_.empty()) {
      read([](std::string_view) {});
      skip_padding();
      magic_ = take(stripped_magic.size());
    }
    // The mark of the end is an ordinary member.
    if (magic_ == "070701") return finish();
    if (!is_stripped()) throw Error("its payload is damaged");
    const auto digits = take(8);
    if (digits == "ffffffff") return finish();
    std::size_t index = 0;
    const auto* end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, index, 16).ptr != end || index >= files_.size())
      throw Error("its payload has a file that its header lacks");
    skip_padding();
    seen_.insert(index);
    left_ = files_[index].member.size;
    return files_[index].member;
  }

  void read(const Sink& sink) { pass(std::exchange(left_, 0), sink); }

 private:
  void pass(std::uint64_t size, const Sink& sink) {
    offset_ += size;
    while (size > 0) {
      if (pending_.empty()) pending_ = stream_.read_some();
      if (pending_.empty()) throw Error("its payload is cut short");
      const auto piece = pending_.substr(0, size);
      pending_.remove_prefix(piece.size());
      size -= piece.size();
      sink(piece);
    }
  }

  std::string take(std::uint64_t size) {
    return collect([&](const Sink& sink) { pass(size, sink); });
  }

  void skip_padding() { take(-offset_ % 4); }

  std::nullopt_t finish() {
    for (std::size_t i = 0; i < files_.size(); ++i) {
      if (!files_[i].is_ghost && !seen_.contains(i))
        throw Error("its payload lacks " + files_[i].member.path);
    }
    // The compressor's sums come last.
    stream_.read([](std::string_view) {});
    return std::nullopt;
  }

  archives::Reader stream_;
  std::vector<ListedFile> files_;
  std::set<std::size_t> seen_;
  std::string magic_;
  std::string_view pending_;
  std::uint64_t offset_ = 0;
  // How many bytes of the current member's content are still to be read.
  std::uint64_t left_ = 0;
};

bool starts_as_rpm(const fs::path& file) {
  std::string start(magic.size(), '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), magic.size());
  return start == magic;
}

std::optional<tree::Tree> unpack_stripped(const archives::File& file, tree::Contents& contents,
                                          const archives::MemberFilter& keep) {
  const auto headers = read_headers(file.path);
  const auto header = Header::of_package(headers);
  if (std::ranges::count(header.texts(tags::required), "rpmlib(PayloadAlignment)") > 0)
    throw Error("its payload is aligned, which rootsmith cannot read", "Build it with no payload alignment.");
  if (!header.find(tags::long_file_sizes, 0)) return std::nullopt;
  StrippedPayload payload(file, header);
  if (!payload.is_stripped()) return std::nullopt;
  return archives::unpack(
      {file.path, [&] { return payload.next(); }, [&](const Sink& sink) { payload.read(sink); }}, contents,
      keep);
}

}  // namespace

tree::Tree unpack(const archives::File& file, tree::Contents& contents, const archives::MemberFilter& keep) {
  if (auto files = starts_as_rpm(file.path) ? unpack_stripped(file, contents, keep) : std::nullopt)
    return std::move(*files);
  archives::Reader reader(file);
  return archives::unpack(reader, contents, keep);
}

}  // namespace rootsmith::packages::rpm
