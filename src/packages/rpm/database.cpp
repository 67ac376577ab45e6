#include "packages/rpm/database.hpp"

#include <libdeflate.h>

#include "base/error.hpp"
#include "packages/rpm/header.hpp"
#include "packages/rpm/tags.hpp"

namespace rootsmith::packages::rpm {
namespace {

// %pre, %post, %posttrans, and the program that stands for a %post.
constexpr std::uint32_t script_tags[]{1023, 1024, 1152, 1086};
constexpr std::size_t block_size = 16, page_size = 4096;

std::string little_endian(std::initializer_list<std::size_t> words) {
  std::string bytes;
  for (const auto word : words) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
  }
  return bytes;
}

}  // namespace

// Pages of slots, of which the first two hold the file's own header, and then a blob for each slot.
std::string database_of(const Strings& headers) {
  const auto pages = (headers.size() + 2) * block_size / page_size + 1;
  auto slots = "RpmP" + little_endian({0, 1, pages, headers.size() + 1, 0, 0, 0});
  std::string blobs;
  std::size_t number = 0;
  for (const auto& each : headers) {
    const auto header = Header::of_package(each).bytes().substr(8);
    auto blob = "BlbS" + little_endian({++number, 1, header.size()}).append(header);
    blob.append((block_size - (blob.size() + 12) % block_size) % block_size, '\0');
    blob += little_endian({libdeflate_adler32(1, blob.data(), blob.size()), header.size()}) + "BlbE";
    slots += "Slot" + little_endian({number, (pages * page_size + blobs.size()) / block_size,
                                     blob.size() / block_size});
    blobs += blob;
  }
  while (slots.size() < pages * page_size) slots += "Slot" + little_endian({0, 0, 0});
  return slots + blobs;
}

void set_capabilities(tree::Tree& system, const std::string& headers) {
  const auto header = Header::of_package(headers);
  const auto capabilities = header.texts(tags::file_capabilities);
  const auto names = header.texts(tags::file_names), folders = header.texts(tags::folders);
  const auto indexes = header.numbers(tags::file_folders);
  for (std::size_t i = 0; i < std::min({capabilities.size(), names.size(), indexes.size()}); ++i) {
    if (capabilities[i].empty() || indexes[i] >= folders.size()) continue;
    const auto path = system.resolve(folders[indexes[i]] + names[i], false);
    const auto* found = path ? system.find(*path) : nullptr;
    if (found == nullptr || found->kind != tree::Kind::file) continue;
    auto entry = *found;
    entry.attributes[tree::capability_name] = tree::capability_bytes(capabilities[i]);
    system.put(*path, entry);
  }
}

bool has_install_script(const std::string& headers) {
  return std::ranges::any_of(script_tags,
                             [&](auto tag) { return Header::of_package(headers).find(tag, 0).has_value(); });
}

std::string source_file(const std::string& headers) {
  return join(Header::of_package(headers).texts(tags::source), "");
}

}  // namespace rootsmith::packages::rpm
