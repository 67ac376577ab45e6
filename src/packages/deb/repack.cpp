#include "packages/deb/repack.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "archive/ar.hpp"
#include "archive/tar_writer.hpp"

namespace rootsmith::packages::deb {

void repack(const tree::Tree& package, const tree::Contents& contents, const fs::path& original,
            const fs::path& place) {
  // dpkg goes by the names of owners, and a tree has only their numbers.
  const auto has_owner = [](const auto& item) { return item.second.uid != 0 || item.second.gid != 0; };
  if (std::ranges::any_of(package.entries(), has_owner)) {
    fs::copy_file(original, place);
    return;
  }
  const auto file = Descriptor::open(place, O_WRONLY | O_CREAT | O_EXCL);
  const Sink write = [&](std::string_view piece) { write_all(file.get(), piece, place); };
  write("!<arch>\n" + archives::ar_header("debian-binary", 4) + "2.0\n");
  for (const std::string part : {"control", "data"}) {
    const auto header = ::lseek(file.get(), 0, SEEK_CUR);
    write(archives::ar_header("", 0));
    std::uint64_t size = 0;
    const auto count_and_write = [&](std::string_view piece) {
      size += piece.size();
      write(piece);
    };
    archives::write_tar(package.subtree(part), contents, count_and_write, archives::TarStyle::dpkg);
    ::lseek(file.get(), header, SEEK_SET);
    write(archives::ar_header(part + ".tar", size));
    ::lseek(file.get(), 0, SEEK_END);
  }
}

}  // namespace rootsmith::packages::deb
