#pragma once

#include "base/download.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

// Cargo's sparse registries. Each has an index, whose config.json says where the crates are.
namespace rootsmith::net {

inline const std::string crates_mirror = "crates-io";
inline constexpr std::string_view sparse_scheme = "sparse+";

// Such a download is at NAME/NAME-VERSION.crate, below a mirror or an index.
bool is_crate(const Download& download);
// The index that the URL of a crate is below.
std::string index_above(const std::string& url);
std::string address_of_crate(const std::string& index, const std::string& config, const Download& crate);

// The names by which Cargo's settings replace crates.io, in order.
Strings replacements_of_crates_io(const Json& settings);
// The index that this machine's Cargo takes crates.io's crates from, if it is a sparse one.
Strings cargo_addresses();

}  // namespace rootsmith::net
