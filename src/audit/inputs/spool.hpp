#pragma once

#include <atomic>

#include "archive/unpack.hpp"

namespace rootsmith::audit {

// By its name: a .deb, an .rpm, a wheel or a conda package.
bool is_package_name(std::string_view path);

// Keeps on disk what an audit reads of an archive. Nothing checks their digests, so a serial number stands
// in.
class Spool : public tree::Contents {
 public:
  // Binaries are always kept. Give this to the reader, and so are the other files that it accepts.
  archives::MemberFilter keeping(archives::MemberFilter is_wanted);
  // The same for packages, a wheel's tags, and the loader's lists of folders.
  archives::MemberFilter keeping_usual();

  tree::Blob add(const Producer& producer) override;
  // A file that was not kept is empty.
  void read(const Digest& digest, const Sink& sink) const override;
  fs::path path_of(const Digest& digest) const { return folder_ / digest.hex(); }

 private:
  TempDir folder_;
  std::atomic<std::uint64_t> count_ = 0;
  bool keeps_next_ = false;
};

}  // namespace rootsmith::audit
