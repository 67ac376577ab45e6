// We write zip ourselves, because libarchive would put the host's time zone into the file.
#include "archive/zip_writer.hpp"

#include <libdeflate.h>

#include "base/error.hpp"

namespace rootsmith::archives {
namespace {

std::string zip_number(std::uint64_t value, unsigned size) {
  if (value >> (8 * size) != 0) throw Error("the files are too many or too large for a zip file");
  std::string bytes;
  for (unsigned i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

// What a member's header and its entry in the directory share.
std::string zip_description(const std::string& path, const std::string& bytes) {
  constexpr unsigned version = 20;
  constexpr unsigned utf8_names = 0x800;
  constexpr unsigned first_day_of_2000 = 20 << 9 | 1 << 5 | 1;
  const auto size = zip_number(bytes.size(), 4);
  return zip_number(version, 2) + zip_number(utf8_names, 2) + zip_number(0, 4) +
         zip_number(first_day_of_2000, 2) + zip_number(libdeflate_crc32(0, bytes.data(), bytes.size()), 4) +
         size + size + zip_number(path.size(), 2) + zip_number(0, 2);
}

}  // namespace

void write_zip(const tree::Tree& tree, const tree::Contents& contents, const Sink& sink) {
  std::string directory;
  std::uint64_t offset = 0;
  std::uint64_t count = 0;
  for (const auto& [path, entry] : tree.entries()) {
    if (entry.kind != tree::Kind::file) continue;
    const auto bytes = contents.read_text(entry.content.digest);
    const auto description = zip_description(path, bytes);
    const auto header = "PK\3\4" + description + path;
    directory += "PK\1\2" + description.substr(0, 2) + description + std::string(10, '\0') +
                 zip_number(offset, 4) + path;
    sink(header);
    sink(bytes);
    offset += header.size() + bytes.size();
    ++count;
  }
  sink(directory + "PK\5\6" + zip_number(0, 4) + zip_number(count, 2) + zip_number(count, 2) +
       zip_number(directory.size(), 4) + zip_number(offset, 4) + zip_number(0, 2));
}

}  // namespace rootsmith::archives
