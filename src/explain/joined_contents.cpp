#include "explain/joined_contents.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "base/error.hpp"

namespace rootsmith::explain {

JoinedContents::JoinedContents(const fs::path& scratch)
    : folder_(scratch), file_(Descriptor::open(folder_ / "contents", O_RDWR | O_CREAT)) {}

tree::Blob JoinedContents::add(const Producer& producer) {
  const std::lock_guard lock(mutex_);
  // If the last content was a duplicate, end_ did not move, and this overwrites it.
  ::lseek(file_.get(), static_cast<off_t>(end_), SEEK_SET);
  Hasher hasher;
  producer([&](std::string_view piece) {
    hasher.update(piece);
    write_all(file_.get(), piece, folder_.path());
  });
  const tree::Blob blob{hasher.finish(), hasher.size()};
  if (spans_.try_emplace(blob.digest, Span{end_, blob.size}).second) end_ += blob.size;
  return blob;
}

void JoinedContents::read(const Digest& digest, const Sink& sink) const {
  std::unique_lock lock(mutex_);
  if (!spans_.contains(digest)) throw Error("it lacks the file " + digest.hex());
  auto left = spans_.at(digest);
  lock.unlock();
  std::string piece;
  while (left.size > 0) {
    piece.resize(std::min<std::uint64_t>(left.size, 1 << 17));
    if (::pread(file_.get(), piece.data(), piece.size(), static_cast<off_t>(left.start)) != std::ssize(piece))
      throw_system_error(folder_.path().string());
    sink(piece);
    left = {left.start + piece.size(), left.size - piece.size()};
  }
}

}  // namespace rootsmith::explain
