#include "build/push.hpp"

#include <fmt/format.h>

#include "archive/unpack.hpp"
#include "attest/manifest.hpp"
#include "attest/provenance.hpp"
#include "attest/sbom.hpp"
#include "oci/publish.hpp"
#include "plan/image.hpp"

namespace rootsmith::build {
namespace {

// The name of the image for each platform.
class Platforms {
 public:
  void add(const oci::Platform& platform, const std::string& name) {
    if (const auto [first, added] = names_.emplace(platform.text(), name); !added) {
      throw UsageError(fmt::format("{} and {} both run on {}, so no client could choose between them",
                                   first->second, name, first->first),
                       "Push them under different tags.");
    }
  }

 private:
  std::map<std::string, std::string> names_;
};

oci::Attachment sbom_attachment(const std::string& name, std::string bytes) {
  return {
      {"application/spdx+json", "text/spdx+json", oci::empty_type}, name + ".spdx.json", std::move(bytes)};
}

oci::Attachment provenance_attachment(const std::string& name, std::string bytes) {
  return {{"application/vnd.in-toto+json", oci::empty_type}, name + ".provenance.json", std::move(bytes)};
}

// Reads an image's archive, and the SBOM and provenance that the build left beside it.
oci::Publication publication_of(const fs::path& archive, Platforms& platforms, store::Store& store) {
  archives::Reader reader(archive);
  oci::Publication image{archives::unpack(reader, store)};
  const auto platform = with_context(archive.string(), [&] {
                          return oci::published_image(image.layout, store);
                        }).at("platform");
  platforms.add({platform.at("architecture"), platform.value("variant", "")}, archive);
  const auto file = archive.filename().string();
  const auto name = file.substr(0, file.rfind("-image.tar"));
  const auto digest = sha256_file(archive).hex();
  for (auto attachment : {sbom_attachment(name, ""), provenance_attachment(name, "")}) {
    const auto beside = archive.parent_path() / attachment.file_name;
    if (fs::exists(beside)) attachment.bytes = read_file(beside);
    if (attachment.bytes.find(digest) != std::string::npos && Json::accept(attachment.bytes)) {
      image.attachments.push_back(attachment);
    } else {
      progress::warn(fmt::format("{} goes without {}, which is missing or of another build", file,
                                 attachment.file_name));
    }
  }
  return image;
}

// Reads the image back from its archive, as a shared cache holds the archive and not the layout.
oci::Publication publication_of(const PlannedBuild& build, const action::Results& results,
                                store::Store& store) {
  const auto manifest = make_manifest(build, results, store);
  const auto archive = Digest::from_hex(manifest["outputs"][0]["sha256"].get<std::string>());
  store.verify(archive);
  archives::Reader reader(store.blob_path(archive));
  const auto& name = build.spec.name;
  return {archives::unpack(reader, store),
          {sbom_attachment(name, pretty(make_sbom(build, manifest, results, store))),
           provenance_attachment(name, pretty(make_provenance(build, manifest)))}};
}

}  // namespace

Pushed push(const PushRequest& request, BuildOptions options, store::Store& store,
            store::Downloads& downloads) {
  const auto& reference = request.reference;
  if (!reference.digest.empty()) {
    throw UsageError(reference.repository() + ": an image is pushed to a tag, not to a digest",
                     "Remove all from the '@' on.");
  }
  Platforms platforms;
  for (const auto& [spec, lock, network] : request.jobs) {
    if (!spec.rootfs)
      throw spec::Location{spec.file, 1}.error("this spec has no image to push",
                                               "Add a rootfs section, or image.base.");
    platforms.add(plan::image_platform(spec), spec.name);
  }
  std::vector<oci::Publication> ready;
  for (const auto& archive : request.archives) ready.push_back(publication_of(archive, platforms, store));
  oci::Registry registry(reference, downloads.fetcher().settings());
  registry.check_writable();
  options.only = {"image"};
  Digest digest;
  std::vector<PlannedBuild> builds;
  const auto publish = [&](const execute::Outcome& outcome) {
    auto images = ready;
    for (const auto& build : builds) {
      require_built(build.spec.name, build.graph.targets(), outcome);
      images.push_back(publication_of(build, outcome.results, store));
    }
    digest = oci::publish(images, request.tags, options.shared.signer, registry, store);
  };
  run_targets([&] { return targets_of(builds = plan_jobs(request.jobs, options.only, store)); }, publish,
              options, store, downloads);
  return {oci::digest_text(digest), registry.blobs_sent(), registry.bytes_sent()};
}

}  // namespace rootsmith::build
