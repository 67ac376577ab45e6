#pragma once

#include <map>
#include <vector>

#include "archive/compress.hpp"
#include "base/text.hpp"
#include "tree/tree.hpp"

namespace rootsmith::oci {

struct Platform {
  std::string architecture;
  std::string variant;
};

struct Layer {
  tree::Blob compressed;
  // The digest of the tar itself.
  Digest diff_id;
  archives::Compression compression = archives::Compression::gzip;
  std::string comment;
};

struct Config {
  Platform platform;
  std::map<std::string, std::string> env;
  std::map<std::string, std::string> labels;
  Strings entrypoint;
  Strings cmd;
  std::string user;
  std::string workdir;
};

Layer write_layer(const tree::Tree& tree, tree::Contents& contents, archives::Compression compression,
                  unsigned threads);

// An OCI layout that also has Docker's manifest.json over the same blobs, tagged NAME:latest.
// As a tar it is both an oci-archive and a docker-archive.
tree::Tree write_layout(const std::string& name, const Config& config, const std::vector<Layer>& layers,
                        tree::Contents& contents);

}  // namespace rootsmith::oci
