#pragma once

#include <map>
#include <vector>

#include "archive/compress.hpp"
#include "base/text.hpp"
#include "oci/descriptor.hpp"
#include "tree/tree.hpp"

namespace rootsmith::oci {

struct Layer {
  tree::Blob compressed;
  // The digest of the tar itself.
  Digest diff_id;
  archives::Compression compression = archives::Compression::gzip;
  std::string comment;
  // Set for a layer that was made elsewhere. `compression` is then ignored.
  std::string media_type;
};

struct Config {
  Platform platform;
  std::map<std::string, std::string> env;
  std::map<std::string, std::string> labels;
  Strings entrypoint;
  Strings cmd;
  std::string user;
  std::string workdir;
  // A prefix for the base's PATH, unless `env` sets PATH itself.
  std::string path_prefix;
  // A base's settings, which the members above override.
  Json inherited = Json::object();
};

inline const std::string default_path = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

// Inherits a base image's settings, as a Dockerfile's FROM does. `base` is the "config" object of its
// configuration.
Config inherit(Config config, const Json& base);

Layer write_layer(const tree::Tree& tree, tree::Contents& contents, archives::Compression compression,
                  unsigned threads, archives::ZstdSettings zstd = {});

// An OCI layout that also has Docker's manifest.json over the same blobs, tagged NAME:latest.
// As a tar it is both an oci-archive and a docker-archive.
tree::Tree write_layout(const std::string& name, const Config& config, const std::vector<Layer>& layers,
                        tree::Contents& contents);

// The descriptor of the first image in a layout's index.
Json image_in_layout(const tree::Tree& layout, const tree::Contents& contents);

}  // namespace rootsmith::oci
