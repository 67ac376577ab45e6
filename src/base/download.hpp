#pragma once

#include <cstdint>
#include <string>

#include "base/digest.hpp"
#include "base/json.hpp"

namespace rootsmith {

// A file pinned by its content: at `path` under a named mirror, or else at a plain `url`.
struct Download {
  std::string mirror;
  std::string path;
  std::string url;
  Digest sha256;
  // Zero where it is not known.
  std::uint64_t size = 0;
  // The day it was locked, as YYYY-MM-DD, for mirrors that keep snapshots. May be empty.
  std::string date;
  // If set, `sha256` is not of the file's bytes, but what go.sum has for a module or for its go.mod.
  std::string hashed_as;
  static constexpr auto go_module = "go-module";
  static constexpr auto go_mod = "go-mod";

  std::string file_name() const {
    const auto address =
        mirror.empty() ? url.substr(0, url.starts_with("file:") ? url.npos : url.find('?')) : path;
    return address.substr(address.rfind('/') + 1);
  }
  bool operator==(const Download&) const = default;
};

// Reads a download as locks and graphs write it.
inline Download download_from_json(const Json& json) {
  return {.mirror = json.value("mirror", ""),
          .path = json.value("path", ""),
          .url = json.value("url", ""),
          .sha256 = Digest::from_hex(json.at("sha256").get<std::string>()),
          .size = json.value("size", std::uint64_t{0}),
          .date = json.value("locked", ""),
          .hashed_as = json.value("hashed_as", "")};
}

}  // namespace rootsmith
