#include "audit/inputs/images.hpp"

#include "audit/inputs/spool.hpp"
#include "base/documents.hpp"
#include "oci/registry.hpp"
#include "oci/whiteouts.hpp"
#include "store/downloads.hpp"
#include "target/table.hpp"

namespace rootsmith::audit {
namespace {

const target::Architecture* architecture_of_image(const Json& config) {
  const target::Architecture* found = nullptr;
  for (const auto* row : target::Table::shipped().all()) {
    if (!row->libc.is_usual || row->oci_architecture != config.value("architecture", "")) continue;
    if (found == nullptr || found->oci_variant != config.value("variant", "")) found = row;
  }
  return found;
}

class ImageReader {
 public:
  // Gives the file of a descriptor. `kind` is "manifests" or "blobs".
  using Blobs = std::function<fs::path(const Json& descriptor, const std::string& kind)>;

  ImageReader(std::string name, const Opening& opening, Blobs blobs)
      : name_(std::move(name)), wanted_(opening.architecture), blobs_(std::move(blobs)) {}

  // From a function that gives the top manifest or index.
  std::vector<Input> read(const std::function<Json()>& top) {
    try {
      add_manifest(top(), 0);
    } catch (const Json::exception&) {
      throw Error("it is not an OCI or Docker schema 2 image");
    }
    // Of ARM's variants, the one that is named.
    for (const bool exactly : {false, true}) {
      const auto is_other = [&](const Found& image) { return !is_wanted(image, exactly); };
      if (!std::ranges::all_of(found_, is_other)) std::erase_if(found_, is_other);
    }
    if (found_.empty()) throw Error("it holds no image");
    std::vector<Input> inputs;
    for (const auto& image : found_) inputs.push_back(unpack(image));
    return inputs;
  }

 private:
  struct Found {
    Json config;
    Json layers;
  };

  Json document(const Json& descriptor, const std::string& kind) const {
    return parse_json(read_document(blobs_(descriptor, kind)));
  }

  bool is_wanted(const Found& image, bool exactly) const {
    const auto* own = architecture_of_image(image.config);
    return wanted_ != nullptr && own != nullptr &&
           (exactly ? own->name == wanted_->name : own->same_machine(*wanted_));
  }

  void add_manifest(const Json& manifest, int depth) {
    if (depth > 4) throw Error("its indexes are nested too deeply");
    for (const auto& entry : manifest.value("manifests", Json::array()))
      add_manifest(document(entry, "manifests"), depth + 1);
    if (manifest.contains("manifests")) return;
    const auto config = document(manifest.at("config"), "blobs");
    // Attestations and signatures pass for images.
    if (config.is_object() && config.value("architecture", "unknown") != "unknown" &&
        std::ranges::count(found_, config, &Found::config) == 0) {
      found_.push_back({config, manifest.at("layers")});
    }
  }

  Input unpack(const Found& image) const {
    const auto spool = std::make_shared<Spool>();
    tree::Tree files;
    const auto keep = spool->keeping([](const std::string& path) { return path.starts_with("etc/ld"); });
    for (const auto& layer : image.layers) oci::apply_layer(files, {blobs_(layer, "blobs")}, *spool, keep);
    const oci::Platform platform{image.config.value("architecture", ""), image.config.value("variant", "")};
    Input input(std::move(files), spool, name_ + (found_.size() > 1 ? "[" + platform.text() + "]:" : ":"));
    input.place = Input::Place::image;
    input.architecture = architecture_of_image(image.config);
    const Json::json_pointer variables("/config/Env");
    for (const auto& variable : image.config.contains(variables) ? image.config[variables] : Json()) {
      const auto text = variable.is_string() ? variable.get<std::string>() : "";
      if (text.starts_with("LD_LIBRARY_PATH="))
        input.library_path = split(text.substr(text.find('=') + 1), ':');
    }
    return input;
  }

  std::string name_;
  const target::Architecture* wanted_;
  Blobs blobs_;
  std::vector<Found> found_;
};

// `docker save` names files, where a layout has digests.
Json index_of_docker_archive(const Json& images, const fs::path& folder) {
  auto manifests = Json::array();
  for (const auto& image : images) {
    auto layers = Json::array();
    for (const auto& layer : image.at("Layers")) layers.push_back({{"file", layer}});
    const auto file = folder / std::to_string(manifests.size());
    write_file(file, oci::make_manifest({{"file", image.at("Config")}}, layers).dump());
    manifests.push_back({{"made", manifests.size()}});
  }
  return oci::make_index(manifests);
}

}  // namespace

bool is_image_reference(const std::string& path) {
  return path.starts_with("docker://") || path.starts_with("https://") || path.starts_with("http://");
}

std::vector<Input> pull_images(const std::string& reference, const Opening& opening) {
  auto& downloads = opening.downloads();
  oci::Registry registry(oci::Reference::parse(replace_all(reference, "docker://", "")),
                         downloads.fetcher().settings());
  const auto blobs = [&](const Json& descriptor, const std::string& kind) {
    return downloads.fetch(registry.pinned(kind, oci::described_blob(descriptor)));
  };
  return ImageReader(reference, opening, blobs).read([&] {
    const auto text = registry.get_manifest(registry.reference().version());
    if (!text)
      throw UsageError(reference + ": the registry has no such image", "Correct the name or the tag.");
    return parse_json(*text);
  });
}

bool holds_images(const tree::Tree& files) {
  if (files.find("oci-layout") != nullptr && files.find("index.json") != nullptr) return true;
  return files.find("manifest.json") != nullptr && files.find("repositories") != nullptr;
}

std::vector<Input> read_images(const fs::path& path, const Opening& opening) {
  Spool spool;
  tree::Tree files;
  const bool is_folder = fs::is_directory(path);
  if (is_folder) {
    files = Input::of_folder(path).tree();
  } else {
    archives::Reader reader(path);
    files = archives::unpack(reader, spool, spool.keeping([](const auto&) { return true; }));
  }
  const auto file_at = [&](const std::string& name) {
    const auto* entry = files.follow(name);
    if (entry == nullptr || entry->kind != tree::Kind::file) throw Error("the image lacks its " + name);
    return is_folder ? path / *files.resolve(name) : spool.path_of(entry->content.digest);
  };
  const TempDir made;
  const auto blobs = [&](const Json& descriptor, const std::string&) {
    if (descriptor.contains("made")) return made / std::to_string(descriptor["made"].get<std::size_t>());
    if (descriptor.contains("file")) return file_at(descriptor["file"]);
    return file_at("blobs/sha256/" + oci::described_blob(descriptor).digest.hex());
  };
  return ImageReader(path.string(), opening, blobs).read([&] {
    if (files.find("index.json") != nullptr) return parse_json(read_document(file_at("index.json")));
    return index_of_docker_archive(parse_json(read_document(file_at("manifest.json"))), made.path());
  });
}

}  // namespace rootsmith::audit
