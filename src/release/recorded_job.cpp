#include "release/recorded_job.hpp"

#include <fmt/format.h>

#include "archive/unpack.hpp"
#include "net/vendor.hpp"
#include "release/manifest.hpp"
#include "spec/standalone.hpp"
#include "tree/folder.hpp"
#include "tree/path.hpp"

namespace rootsmith::release {
namespace {

constexpr auto data_variable = "ROOTSMITH_DATA";

Json read_manifest(const fs::path& file) {
  if (!fs::is_regular_file(file)) throw UsageError(file.string() + ": there is no such file");
  auto manifest = Json::parse(read_file(file));
  if (manifest.at("version") != manifest_version) {
    throw UsageError(fmt::format("{}: the manifest has version {}, and this rootsmith reads version {}",
                                 file.string(), manifest["version"].dump(), manifest_version),
                     "Upgrade rootsmith.");
  }
  if (const std::string writer = manifest.at("rootsmith"); writer != ROOTSMITH_VERSION) {
    progress::warn("rootsmith " + writer + " wrote this manifest. If the outputs differ, try that version.");
  }
  for (const auto& output : manifest.at("outputs")) {
    if (const std::string name = output.at("file"); name != tree::name_of(name)) {
      throw UsageError(file.string() + ": the output '" + name + "' is not a plain file name");
    }
    for (const auto* key : {"sha256", "uncompressed_sha256"})
      Digest::from_hex(output.at(key).get<std::string>());
  }
  return manifest;
}

}  // namespace

RecordedJob::DataOverride::DataOverride(const fs::path& folder) : previous_(environment(data_variable)) {
  ::setenv(data_variable, folder.c_str(), 1);
}

RecordedJob::DataOverride::~DataOverride() { ::setenv(data_variable, previous_.value_or("").c_str(), 1); }

RecordedJob::RecordedJob(const fs::path& file, const SourcePlaces& places, store::Store& store)
    : folder_(store.scratch()) {
  try {
    manifest_ = read_manifest(file);
    for (const auto& output : manifest_["outputs"]) {
      if (output.at("kind") != "source") kinds_.push_back(output["kind"]);
    }
    job_.lock = lock::parse(manifest_.at("lock").get<std::string>(), file);
    lay_out(file, places, store);
  } catch (const Json::exception& error) {
    throw UsageError(
        fmt::format("{}: this is not a whole rootsmith manifest: {}", file.string(), error.what()),
        "Give the NAME.manifest.json that 'rootsmith build' wrote.");
  }
  data_.emplace(folder_.path());
  job_.spec = with_context(file.string(), [&] { return spec::load_named(folder_ / "spec.yaml"); });
  for (const auto& [name, set] : job_.spec.package_sets) {
    if (!job_.lock.sections.contains(name))
      throw UsageError(file.string() + ": its lock has no section '" + name + "'");
  }
}

tree::Tree RecordedJob::packed_files(const fs::path& file, const SourcePlaces& places,
                                     store::Store& store) const {
  for (const auto& output : manifest_["outputs"]) {
    if (output["kind"] != "source") continue;
    const std::string name = output["file"];
    std::vector<fs::path> candidates{file.parent_path() / name};
    if (!places.vendor.empty()) {
      const auto digest = Digest::from_hex(output["uncompressed_sha256"].get<std::string>());
      candidates.insert(candidates.begin(), net::vendored_by_digest(places.vendor, digest));
    }
    for (const auto& candidate : candidates) {
      if (!fs::exists(candidate)) continue;
      archives::Reader reader(candidate);
      return archives::unpack(reader, store);
    }
    if (!places.checkout.empty()) break;
    throw Error(fmt::format("{}: the build read local folders, and {} is not beside the manifest",
                            file.string(), name),
                "Put it there, or pass --vendor DIR, or --source DIR with a checkout.");
  }
  return {};
}

void RecordedJob::lay_out(const fs::path& file, const SourcePlaces& places, store::Store& store) {
  auto document = manifest_.at("spec");
  if (!places.checkout.empty()) {
    if (!document.contains("release"))
      throw UsageError("--source: " + file.string() + " records no release build");
    if (!fs::is_directory(places.checkout))
      throw UsageError("--source " + places.checkout.string() + ": there is no such folder");
    document["release"]["source"] = fs::absolute(places.checkout);
  } else if (document.contains("release")) {
    document["release"].erase("commit");
    document["release"]["exclude"] = Json::array();
  }
  auto files = packed_files(file, places, store);
  files.overlay(extract_files(manifest_.at("files"), store));
  const auto add = [&](const std::string& path, const std::string& text) {
    files.put(path, tree::Entry::file(store.add_text(text)));
  };
  add("spec.yaml", pretty(document));
  if (manifest_.contains("build_root")) add(spec::build_root_place, pretty(manifest_["build_root"]));
  // Where mirrors are is today's knowledge.
  add("specs/common/mirrors.yaml", read_file(shipped_data() / "specs/common/mirrors.yaml"));
  for (const auto* folder : {"images", "patches"}) files.put(folder, tree::Entry::directory());
  tree::write_folder(files, store, folder_.path());
}

Graph RecordedJob::graph(store::Store& store) const {
  auto graph = make_graph(job_, kinds_, store);
  graph.licences.clear();
  return graph;
}

}  // namespace rootsmith::release
