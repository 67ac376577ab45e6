#include "net/hashing.hpp"

#include <map>

#include "archive/reader.hpp"
#include "base/error.hpp"

namespace rootsmith::net {
namespace {

// go.sum's "h1" is the hash of what sha256sum would print for the files.
Digest hash_of_listing(const std::multimap<std::string, Digest>& files) {
  Hasher hasher;
  for (const auto& [name, digest] : files) hasher.update(digest.hex() + "  " + name + "\n");
  return hasher.finish();
}

Digest hash_of_members(const fs::path& file) {
  std::multimap<std::string, Digest> files;
  try {
    archives::Reader reader(file);
    while (const auto member = reader.next()) {
      Hasher hasher;
      reader.read([&](std::string_view piece) { hasher.update(piece); });
      files.emplace(member->path, hasher.finish());
    }
  } catch (const Error&) {
    // To the caller, a damaged archive is a file with the wrong bytes.
    return {};
  }
  return hash_of_listing(files);
}

}  // namespace

Digest digest_of(const fs::path& file, const Download& download) {
  if (download.hashed_as == Download::go_module) return hash_of_members(file);
  if (download.hashed_as == Download::go_mod) return hash_of_listing({{"go.mod", sha256_file(file)}});
  return sha256_file(file);
}

}  // namespace rootsmith::net
