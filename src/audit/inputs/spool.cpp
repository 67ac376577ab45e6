#include "audit/inputs/spool.hpp"

#include <fcntl.h>

#include "audit/inputs/input.hpp"

namespace rootsmith::audit {

bool is_package_name(std::string_view path) {
  return path.ends_with(".deb") || path.ends_with(".rpm") || path.ends_with(".whl") ||
         path.ends_with(".conda");
}

archives::MemberFilter Spool::keeping(archives::MemberFilter is_wanted) {
  return [this, is_wanted = std::move(is_wanted)](const std::string& path) {
    keeps_next_ = is_wanted(path);
    return true;
  };
}

archives::MemberFilter Spool::keeping_usual() {
  return keeping([](const std::string& path) {
    return path.starts_with("etc/ld") || is_package_name(path) || path.ends_with(".dist-info/WHEEL");
  });
}

tree::Blob Spool::add(const Producer& producer) {
  tree::Blob blob{sha256(std::to_string(count_++))};
  const auto path = path_of(blob.digest);
  Descriptor file;
  std::string head;
  producer([&](std::string_view piece) {
    if (file.get() < 0) {
      if (head.size() >= magic_size) return;
      piece = head += piece;
      if (!keeps_next_ && format_of(head) == Format::other) return;
      file = Descriptor::open(path, O_WRONLY | O_CREAT);
    }
    write_all(file.get(), piece, path);
    blob.size += piece.size();
  });
  return blob;
}

void Spool::read(const Digest& digest, const Sink& sink) const {
  if (fs::exists(path_of(digest))) stream_file(path_of(digest), sink);
}

}  // namespace rootsmith::audit
