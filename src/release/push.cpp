#include "release/push.hpp"

#include <fmt/format.h>

#include "archive/unpack.hpp"
#include "oci/publish.hpp"
#include "release/manifest.hpp"
#include "release/provenance.hpp"
#include "release/sbom.hpp"

namespace rootsmith::release {
namespace {

void check_one_image_a_platform(const std::vector<Job>& jobs) {
  std::map<const target::Architecture*, std::string> names;
  for (const auto& [spec, lock] : jobs) {
    if (!spec.rootfs)
      throw spec::Location{spec.file, 1}.error("this spec has no image to push",
                                               "Add a rootfs section, or image.base.");
    if (const auto [first, added] = names.emplace(spec.rootfs->architecture, spec.name); !added) {
      throw UsageError(fmt::format("{} and {} both run on {}, so no client could choose between them",
                                   first->second, spec.name, first->first->name),
                       "Push them under different tags.");
    }
  }
}

// From the archive, which is what a shared cache holds.
oci::Publication publication_of(const Graph& graph, const steps::Results& results, store::Store& store) {
  const auto manifest = make_manifest(graph, results, store);
  const auto archive = Digest::from_hex(manifest["outputs"][0]["sha256"].get<std::string>());
  store.verify(archive);
  archives::Reader reader(store.blob_path(archive));
  const auto& name = graph.job->spec.name;
  return {archives::unpack(reader, store),
          {{"application/spdx+json", name + ".spdx.json", pretty(make_sbom(graph, manifest, results, store))},
           {"application/vnd.in-toto+json", name + ".provenance.json",
            pretty(make_provenance(graph, manifest))}}};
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
  const auto publish = [&](const std::vector<Graph>& graphs, const steps::Outcome& outcome) {
    std::vector<oci::Publication> images;
    for (const auto& graph : graphs) {
      require_built(graph, outcome);
      images.push_back(publication_of(graph, outcome.results, store));
    }
    digest = oci::publish(images, registry, store);
  };
  run_graphs([&] { return make_graphs(jobs, options.only, store); }, publish, options, store, downloads);
  return {oci::digest_text(digest), registry.blobs_sent(), registry.bytes_sent()};
}

}  // namespace rootsmith::release
