#pragma once

#include <list>
#include <set>

#include "execute/names.hpp"
#include "oci/keys.hpp"
#include "oci/registry.hpp"
#include "store/downloads.hpp"

namespace rootsmith::execute {

// Repositories, as HOST/NAME.
struct SharedCacheOptions {
  Strings from;
  Strings to;
  bool plain_http = false;
  std::optional<oci::Key> signer;
  // If there are any, an entry must have a signature by one.
  std::vector<oci::Key> trusted;
};

// Step results in OCI registries: an artifact for each, tagged with its recipe key.
class SharedCache {
 public:
  SharedCache(const SharedCacheOptions& options, store::Store& store, store::Downloads& downloads);

  // Returns the results that `pull` would take, without downloading their files.
  Results find(const std::vector<StepPtr>& targets);
  // Brings into the store what saves work. Whatever goes wrong is a warning, and the step is left to run.
  void pull(const std::vector<StepPtr>& targets);

  // Throws only if a registry refuses, and not if it cannot be reached.
  void check_writable();
  // Whatever goes wrong is a warning.
  void push(const std::vector<StepPtr>& targets, const Results& results);

 private:
  struct Entry {
    Digest tree;
    tree::Blob archive;
    std::string signature;
  };
  using Use = std::function<void(oci::Registry&, const Entry&)>;

  static std::optional<Entry> parse_entry(const std::string& manifest, const Digest& key);
  bool is_trusted(const Digest& key, const Digest& tree, const std::string& signature) const;
  void forget_untrusted(const std::vector<StepPtr>& targets);
  std::optional<Digest> look_up(const Step& step, const Digest& key, const Use& use);
  void unpack_entry(const oci::Registry& registry, const Entry& entry);
  void push_entry(oci::Registry& registry, const Step& step, const Digest& key, const Digest& result);

  store::Store& store_;
  store::Downloads& downloads_;
  std::optional<oci::Key> signer_;
  std::vector<oci::Key> trusted_;
  std::list<oci::Registry> sources_;
  std::list<oci::Registry> destinations_;
  std::mutex mutex_;
  std::set<const oci::Registry*> unreachable_;
  // Keys whose entries are to be written anew.
  std::set<Digest> damaged_;
};

}  // namespace rootsmith::execute
