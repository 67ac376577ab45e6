#include "build/push.hpp"

#include <fmt/format.h>

#include "archive/unpack.hpp"
#include "attest/manifest.hpp"
#include "attest/provenance.hpp"
#include "attest/sbom.hpp"
#include "oci/publish.hpp"

namespace rootsmith::build {
namespace {

void check_one_image_a_platform(const std::vector<Job>& jobs) {
  std::map<std::string, std::string> names;
  for (const auto& [spec, lock] : jobs) {
    if (!spec.rootfs)
      throw spec::Location{spec.file, 1}.error("this spec has no image to push",
                                               "Add a rootfs section, or image.base.");
    if (const auto [first, added] = names.emplace(spec.rootfs->architecture->name, spec.name); !added) {
      throw UsageError(fmt::format("{} and {} both run on {}, so no client could choose between them",
                                   first->second, spec.name, first->first),
                       "Push them under different tags.");
    }
  }
}

// From the archive, which is what a shared cache holds.
oci::Publication publication_of(const PlannedBuild& build, const action::Results& results,
                                store::Store& store) {
  const auto manifest = make_manifest(build, results, store);
  const auto archive = Digest::from_hex(manifest["outputs"][0]["sha256"].get<std::string>());
  store.verify(archive);
  archives::Reader reader(store.blob_path(archive));
  const auto& name = build.spec.name;
  return {archives::unpack(reader, store),
          {{"application/spdx+json", name + ".spdx.json", pretty(make_sbom(build, manifest, results, store))},
           {"application/vnd.in-toto+json", name + ".provenance.json",
            pretty(make_provenance(build, manifest))}}};
}

}  // namespace

Pushed push(const std::vector<Job>& jobs, const oci::Reference& reference, BuildOptions options,
            store::Store& store, store::Downloads& downloads) {
  if (!reference.digest.empty()) {
    throw UsageError(reference.repository() + ": an image is pushed to a tag, not to a digest",
                     "Remove all from the '@' on.");
  }
  check_one_image_a_platform(jobs);
  oci::Registry registry(reference, downloads.fetcher().settings());
  registry.check_writable();
  options.only = {"image"};
  Digest digest;
  std::vector<PlannedBuild> builds;
  const auto publish = [&](const execute::Outcome& outcome) {
    std::vector<oci::Publication> images;
    for (const auto& build : builds) {
      require_built(build.spec.name, build.graph.targets(), outcome);
      images.push_back(publication_of(build, outcome.results, store));
    }
    digest = oci::publish(images, registry, store);
  };
  run_targets([&] { return targets_of(builds = plan_jobs(jobs, options.only, store)); }, publish, options,
              store, downloads);
  return {oci::digest_text(digest), registry.blobs_sent(), registry.bytes_sent()};
}

}  // namespace rootsmith::build
