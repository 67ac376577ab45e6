#include "oci/image.hpp"

#include <fmt/chrono.h>

#include <cctype>

#include "archive/tar_writer.hpp"
#include "base/documents.hpp"

namespace rootsmith::oci {
namespace {

std::string layer_type(const Layer& layer) {
  if (!layer.media_type.empty()) return layer.media_type;
  return fmt::format("application/vnd.oci.image.layer.v1.tar+{}",
                     layer.compression == archives::Compression::zstd ? "zstd" : "gzip");
}

std::string blob_path(const tree::Blob& blob) { return "blobs/sha256/" + blob.digest.hex(); }

Json runtime_json(const Config& config) {
  auto json = config.inherited;
  for (const auto& [name, value] : config.env) json["Env"].push_back(name + "=" + value);
  if (!config.labels.empty()) json["Labels"].update(config.labels);
  if (!config.entrypoint.empty()) json["Entrypoint"] = config.entrypoint;
  if (!config.cmd.empty()) json["Cmd"] = config.cmd;
  if (!config.user.empty()) json["User"] = config.user;
  if (!config.workdir.empty()) json["WorkingDir"] = config.workdir;
  return json;
}

Json config_json(const Config& config, const std::vector<Layer>& layers) {
  const auto created = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(tree::fixed_time));
  auto diff_ids = Json::array();
  auto history = Json::array();
  for (const auto& layer : layers) {
    diff_ids.push_back("sha256:" + layer.diff_id.hex());
    history.push_back({{"created", created}, {"created_by", "rootsmith"}, {"comment", layer.comment}});
  }
  auto json = config.platform.json();
  json["created"] = created;
  json["config"] = runtime_json(config);
  json["rootfs"] = {{"type", "layers"}, {"diff_ids", diff_ids}};
  json["history"] = history;
  return json;
}

// Docker takes only lower case, and a separator only between letters or digits.
std::string repository_name(const std::string& name) {
  std::string result;
  char separator = '\0';
  for (const unsigned char letter : name) {
    if (std::isalnum(letter) == 0) {
      separator = separator == '\0' && (letter == '.' || letter == '_') ? static_cast<char>(letter) : '-';
      continue;
    }
    if (separator != '\0' && !result.empty()) result += separator;
    result += static_cast<char>(std::tolower(letter));
    separator = '\0';
  }
  return result;
}

}  // namespace

Config inherit(Config config, const Json& base) {
  for (const auto& [key, value] : base.items()) {
    if (!value.is_null()) config.inherited[key] = value;
  }
  std::map<std::string, std::string> variables{{"PATH", default_path}};
  for (const auto& line : config.inherited.value("Env", Strings())) {
    variables[line.substr(0, line.find('='))] = line.substr(line.find('=') + 1);
  }
  variables["PATH"].insert(0, config.path_prefix);
  config.env.merge(variables);
  config.inherited.erase("Env");
  // The base's arguments were meant for the base's entry point.
  if (!config.entrypoint.empty()) config.inherited.erase("Cmd");
  return config;
}

Json image_in_layout(const tree::Tree& layout, const tree::Contents& contents) {
  return parse_json(contents.read_text(layout.entries().at("index.json").content.digest))
      .at("manifests")
      .at(0);
}

Layer write_layer(const tree::Tree& tree, tree::Contents& contents, archives::Compression compression,
                  unsigned threads, archives::ZstdSettings zstd) {
  Hasher uncompressed;
  const Producer tar = [&](const Sink& sink) {
    archives::write_tar(tree, contents, [&](std::string_view piece) {
      uncompressed.update(piece);
      sink(piece);
    });
  };
  const auto blob =
      contents.add([&](const Sink& sink) { archives::compress(compression, threads, tar, sink, zstd); });
  return {.compressed = blob, .diff_id = uncompressed.finish(), .compression = compression};
}

tree::Tree write_layout(const std::string& name, const Config& config, const std::vector<Layer>& layers,
                        tree::Contents& contents) {
  tree::Tree layout;
  const auto add_blob = [&](const tree::Blob& blob) {
    layout.put(blob_path(blob), tree::Entry::file(blob));
    return blob;
  };
  const auto add_file = [&](const std::string& path, const Json& json) {
    layout.put(path, tree::Entry::file(contents.add_text(json.dump())));
  };

  auto layer_descriptors = Json::array();
  Strings layer_paths;
  for (const auto& layer : layers) {
    layer_descriptors.push_back(descriptor(layer_type(layer), add_blob(layer.compressed)));
    layer_paths.push_back(blob_path(layer.compressed));
  }
  const auto config_blob = add_blob(contents.add_text(config_json(config, layers).dump()));
  const auto manifest = make_manifest(descriptor(config_type, config_blob), layer_descriptors);

  const auto tag = repository_name(name) + ":latest";
  auto image = descriptor(manifest_type, add_blob(contents.add_text(manifest.dump())));
  image["platform"] = config.platform.json();
  // The first is the tag inside the layout. containerd and podman name the image by the second.
  image["annotations"] = {{"org.opencontainers.image.ref.name", "latest"},
                          {"io.containerd.image.name", "docker.io/library/" + tag}};

  const Json docker_image{
      {"Config", blob_path(config_blob)}, {"RepoTags", Json::array({tag})}, {"Layers", layer_paths}};
  add_file("oci-layout", {{"imageLayoutVersion", "1.0.0"}});
  add_file("index.json", make_index(Json::array({image})));
  add_file("manifest.json", Json::array({docker_image}));
  return layout;
}

}  // namespace rootsmith::oci
