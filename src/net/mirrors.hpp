#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <string>

#include "base/files.hpp"
#include "base/text.hpp"

namespace rootsmith::net {

struct Settings {
  // From --mirror NAME=URL, in the order given.
  std::multimap<std::string, std::string> mirrors;
  bool offline = false;
  // From --vendor: if set, packages and sources come from this folder alone.
  fs::path vendor;
  fs::path apt_folder = "/etc/apt";
  std::chrono::milliseconds stall_limit = std::chrono::seconds(30);
  // Doubles with each further retry.
  std::chrono::milliseconds first_retry_pause = std::chrono::milliseconds(250);
  // The most that one request waits, in all, for a server that says that it is busy.
  std::chrono::milliseconds busy_limit = std::chrono::minutes(5);
};

// "ROOTSMITH_MIRROR_CONDA_FORGE" for "conda-forge".
std::string mirror_variable(const std::string& name);
// The first of a mirror's public addresses. Empty if it has none.
std::string public_address(const std::string& name);
// The remedy for a mirror that is unknown or cannot be reached.
std::string how_to_set_mirror(const std::string& name);

// Finds the addresses of named mirrors. Safe to use from several threads.
class Mirrors {
 public:
  explicit Mirrors(Settings settings) : settings_(std::move(settings)) {}

  // Offers each address in order of preference, until `accept` returns true. A source of addresses
  // is consulted only once all before it have failed. `date` is YYYY-MM-DD, or empty for no snapshots.
  bool find(const std::string& name, const std::string& date,
            const std::function<bool(const std::string&)>& accept);

 private:
  Strings from_options(const std::string& name) const;
  Strings from_machine(const std::string& name) const;

  Settings settings_;
  std::mutex mutex_;
  std::map<std::pair<std::string, std::size_t>, Strings> found_;
};

}  // namespace rootsmith::net
