#include "release/graph.hpp"

#include "archive/tar_writer.hpp"
#include "recipes/licences.hpp"
#include "recipes/rootfs.hpp"
#include "recipes/user_build.hpp"
#include "release/components.hpp"
#include "steps/job_server.hpp"

namespace rootsmith::release {
namespace {

const Strings output_kinds{"sysroot", "toolchain", "rootfs", "image", "library", "release"};

tree::Tree one_file(const Digest& uncompressed, const tree::Blob& file) {
  tree::Tree result;
  result.put(uncompressed.hex(), tree::Entry::file(file));
  return result;
}

Output tarball(recipes::Inputs& inputs, const std::string& kind, const StepPtr& files) {
  constexpr auto zstd = archives::Compression::zstd;
  const auto run = [](steps::Context& context) {
    const auto packed = oci::write_layer(context.input("files"), context.store, zstd, context.jobs.count());
    return one_file(packed.diff_id, packed.compressed);
  };
  return {
      kind, inputs.spec.name + "-" + kind + ".tar.zst",
      steps::make_step({.name = inputs.step_name("pack " + kind),
                        .definition = {{"tarball", 1}, {"compressor", archives::compressor_version(zstd)}},
                        .inputs = {{"files", files}},
                        .run = run})};
}

Output image_archive(recipes::Inputs& inputs, const StepPtr& layout) {
  const auto run = [](steps::Context& context) {
    auto& store = context.store;
    const auto files = context.input("layout");
    // The configuration lists the layers' uncompressed digests, so its own stands for the whole image.
    const auto docker_manifest =
        Json::parse(store.read_text(files.entries().at("manifest.json").content.digest));
    const auto& config = files.entries().at(docker_manifest.at(0).at("Config"));
    return one_file(config.content.digest,
                    store.add([&](const Sink& sink) { archives::write_tar(files, store, sink); }));
  };
  const auto index_alone = [](steps::Context& context) {
    return context.input("layout").filter(
        [](const std::string& path, const auto&) { return path == "index.json"; });
  };
  return {"image", inputs.spec.name + "-image.tar",
          steps::make_step({.name = inputs.step_name("pack image"),
                            .definition = {{"image archive", 1}},
                            .inputs = {{"layout", layout}},
                            .run = run}),
          steps::make_step({.name = inputs.step_name("image digest"),
                            .definition = {{"image index", 1}},
                            .inputs = {{"layout", layout}},
                            .run = index_alone})};
}

void keep_only(std::vector<Output>& outputs, const Strings& only) {
  for (const auto& kind : only) {
    if (std::ranges::count(output_kinds, kind) + std::ranges::count(outputs, kind, &Output::kind) > 0)
      continue;
    throw UsageError("--only " + kind + ": there is no such output",
                     "Choose from " + join(output_kinds, ", ") + ".");
  }
  if (only.empty()) return;
  std::erase_if(outputs, [&](const Output& output) {
    const auto group = output.kind.substr(0, output.kind.find('-'));
    return std::ranges::count(only, output.kind) + std::ranges::count(only, group) == 0;
  });
}

Graph parts_of(const Job& job, recipes::Inputs& inputs) {
  const auto& spec = job.spec;
  Graph graph{.job = &job};
  const auto sysroot = recipes::sysroot_steps(inputs);
  if (spec.has_toolchain()) graph.toolchain = recipes::toolchain_steps(inputs, sysroot);
  graph.sysroot = graph.toolchain ? graph.toolchain->plain_sysroot : sysroot.whole;
  if (spec.sysroot) graph.outputs.push_back(tarball(inputs, "sysroot", graph.sysroot));
  if (graph.toolchain) {
    const auto folder =
        steps::compose_step(inputs.step_name("toolchain"),
                            {{graph.toolchain->tools, spec.name}, {graph.toolchain->sysroot, spec.name}});
    graph.outputs.push_back(tarball(inputs, "toolchain", folder));
    for (const auto& [kind, files] : graph.toolchain->own_tarballs)
      graph.outputs.push_back(tarball(inputs, kind, files));
  }
  if (spec.rootfs) {
    const auto rootfs = recipes::rootfs_step(inputs);
    graph.image = recipes::image_steps(inputs, rootfs, graph.toolchain);
    if (spec.rootfs->architecture != &target::build_architecture())
      graph.emulator = inputs.package_set("emulator");
    graph.outputs.push_back(tarball(inputs, "rootfs", rootfs));
    graph.outputs.push_back(image_archive(inputs, graph.image->layout));
  }
  return graph;
}

Output release_tarball(recipes::Inputs& inputs, const Graph& graph) {
  const auto source =
      steps::constant_step(inputs.step_name("source"), graph.local.packed.subtree("source"), inputs.store);
  const auto results =
      recipes::user_build_step(inputs, source, *graph.image, graph.sysroot,
                               graph.toolchain ? graph.toolchain->checks : std::vector<StepPtr>());
  const auto folder = steps::compose_step(inputs.step_name("release"), {{results, inputs.spec.name}});
  auto output = tarball(inputs, "release", folder);
  output.detail = folder;
  return output;
}

}  // namespace

std::vector<StepPtr> Graph::targets() const {
  std::vector<StepPtr> all;
  bool holds_toolchain = false;
  for (const auto& output : outputs) {
    all.push_back(output.step);
    if (output.detail) all.push_back(output.detail);
    if (output.kind == "image" && image->llvm_offers) all.push_back(image->llvm_offers);
    holds_toolchain |= output.kind == "toolchain" || output.kind == "image" || output.kind == "release";
  }
  for (const auto& [section, step] : licences) all.push_back(step);
  if (job->spec.sysroot && job->spec.sysroot->derive_glibc) all.push_back(sysroot);
  if (toolchain && holds_toolchain) all.insert(all.end(), toolchain->checks.begin(), toolchain->checks.end());
  return all;
}

Graph make_parts(const Job& job, store::Store& store) {
  recipes::Inputs inputs(job.spec, job.lock, store);
  return parts_of(job, inputs);
}

Graph make_graph(const Job& job, const Strings& only, store::Store& store) {
  recipes::Inputs inputs(job.spec, job.lock, store);
  auto graph = parts_of(job, inputs);
  keep_only(graph.outputs, only);
  const bool with_release = job.spec.release && (only.empty() || std::ranges::count(only, "release") > 0);
  if (graph.outputs.empty() && !with_release) return graph;

  graph.local = read_local_files(job.spec, with_release, store);
  if (with_release) graph.outputs.push_back(release_tarball(inputs, graph));
  if (!graph.local.packed.empty()) {
    const auto files = steps::constant_step(inputs.step_name("local folders"), graph.local.packed, store);
    graph.outputs.emplace_back(tarball(inputs, "source", files)).detail = files;
  }
  for (const auto& component : components_of(graph)) {
    const auto& section = component.section;
    if (component.package.format != lock::Format::deb || graph.licences.contains(section)) continue;
    if (section == "sysroot" || section == "rootfs")
      graph.licences[section] = recipes::licences_step(inputs, section);
  }
  return graph;
}

std::string read_result_file(const StepPtr& step, const std::string& path, const steps::Results& results,
                             const store::Store& store) {
  return store.read_text(store.read_tree(results.at(step.get())).entries().at(path).content.digest);
}

}  // namespace rootsmith::release
