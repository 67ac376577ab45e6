#pragma once

#include "base/download.hpp"
#include "net/mirrors.hpp"
#include "store/store.hpp"

namespace rootsmith::store {

// The store's verified downloads, at downloads/SHA256. Safe to use from several threads.
class Downloads {
 public:
  Downloads(Store& store, net::Settings settings);

  bool has(const Download& download) const;
  // The file's place in the store, once its bytes are known to be right. Fetches it if needed.
  fs::path fetch(const Download& download);

 private:
  Store& store_;
  net::Settings settings_;
};

}  // namespace rootsmith::store
