#pragma once

#include "base/download.hpp"
#include "net/fetcher.hpp"
#include "store/store.hpp"

namespace rootsmith::store {

// The store's verified downloads, at downloads/SHA256. Safe to use from several threads and processes.
// An unfinished one is at downloads/SHA256.partial, and a later fetch goes on from there.
class Downloads {
 public:
  Downloads(Store& store, const net::Settings& settings) : store_(store), fetcher_(settings) {}

  // The file's place in the store, once its bytes are known to be right. Fetches it if needed.
  fs::path fetch(const Download& download);

  // Fetches a file whose digest is not known yet, keeps it, and fills in its digest and size.
  void pin(Download& download);

  // For files that have no pin.
  net::Fetcher& fetcher() { return fetcher_; }

 private:
  fs::path path_of(const Download& download) const {
    return store_.root() / "downloads" / (download.sha256.hex() + (download.hashed_as.empty() ? "" : ".h1"));
  }

  Store& store_;
  net::Fetcher fetcher_;
};

}  // namespace rootsmith::store
