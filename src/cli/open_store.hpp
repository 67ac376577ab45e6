#pragma once

#include "cli/command.hpp"
#include "store/downloads.hpp"

namespace rootsmith::cli {

inline fs::path store_location(const Globals& globals) {
  return globals.cache.empty() ? store::default_location() : globals.cache;
}

// The open store, for the commands that need one.
struct OpenStore {
  explicit OpenStore(const Globals& globals, bool offline = false)
      : store(store_location(globals)), downloads(store, with_offline(globals.network, offline)) {}

  store::Store store;
  store::Downloads downloads;

 private:
  static net::Settings with_offline(net::Settings settings, bool offline) {
    settings.offline = offline;
    return settings;
  }
};

}  // namespace rootsmith::cli
