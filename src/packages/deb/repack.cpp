#include "packages/deb/repack.hpp"

#include <algorithm>

#include "archive/ar.hpp"
#include "archive/compress.hpp"
#include "archive/tar_writer.hpp"

namespace rootsmith::packages::deb {
namespace {

// Stands in for a tree's files where only their sizes count.
class Zeros : public tree::Contents {
 public:
  explicit Zeros(const tree::Tree& files) {
    for (const auto& [path, entry] : files.entries()) sizes_[entry.content.digest] = entry.content.size;
  }

  tree::Blob add(const Producer&) override { throw std::logic_error("Zeros holds no contents"); }
  void read(const Digest& digest, const Sink& sink) const override {
    static const std::string block(1 << 16, '\0');
    for (auto left = sizes_.at(digest); left > 0; left -= std::min<std::uint64_t>(left, block.size()))
      sink(std::string_view(block).substr(0, left));
  }

 private:
  std::map<Digest, std::uint64_t> sizes_;
};

}  // namespace

bool can_repack(const tree::Tree& package) {
  return std::ranges::all_of(package.entries(),
                             [](const auto& item) { return item.second.uid == 0 && item.second.gid == 0; });
}

void repack(const tree::Tree& package, const tree::Contents& contents, bool gzip_control, const Sink& sink) {
  sink("!<arch>\n" + archives::ar_header("debian-binary", 4) + "2.0\n");
  for (const std::string part : {"control", "data"}) {
    const auto files = package.subtree(part);
    if (gzip_control && part == "control") {
      const auto packed = collect([&](const Sink& out) {
        archives::compress(
            archives::Compression::gzip, 1,
            [&](const Sink& tar) { archives::write_tar(files, contents, tar, archives::TarStyle::dpkg); },
            out);
      });
      sink(archives::ar_header("control.tar.gz", packed.size()) + packed +
           std::string(packed.size() % 2, '\n'));
      continue;
    }
    std::uint64_t size = 0;
    archives::write_tar(
        files, Zeros(files), [&](std::string_view piece) { size += piece.size(); }, archives::TarStyle::dpkg);
    sink(archives::ar_header(part + ".tar", size));
    archives::write_tar(files, contents, sink, archives::TarStyle::dpkg);
  }
}

}  // namespace rootsmith::packages::deb
