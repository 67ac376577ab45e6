#pragma once

#include "recipes/image.hpp"
#include "release/local_files.hpp"

namespace rootsmith::release {

using steps::StepPtr;

// A spec with its lock.
struct Job {
  spec::Spec spec;
  lock::Lock lock;
};

struct Output {
  // sysroot, toolchain, rootfs, image, library-NAME, release or source.
  std::string kind;
  std::string file_name;
  // Its result is one file, named by the digest of what it holds uncompressed.
  StepPtr step;
  // What the manifest describes it by: an image's index.json, or the files of a release or a source.
  StepPtr detail;
};

// All that one spec can build. What its sections don't allow is null.
struct Graph {
  const Job* job = nullptr;
  StepPtr sysroot;
  std::optional<recipes::Toolchain> toolchain;
  std::optional<recipes::Image> image;
  // For a foreign image.
  StepPtr emulator;
  std::vector<Output> outputs;
  LocalFiles local;
  // For the SBOM, by the lock's section.
  std::map<std::string, StepPtr> licences;

  // The outputs, what describes them, and the checks that they must pass.
  std::vector<StepPtr> targets() const;
};

// `only` lists the kinds of output wanted; empty is all. The job must outlive the graph.
Graph make_graph(const Job& job, const Strings& only, store::Store& store);
// For commands that only use its trees: it has no release, and nothing for a manifest.
Graph make_parts(const Job& job, store::Store& store);

std::string read_result_file(const StepPtr& step, const std::string& path, const steps::Results& results,
                             const store::Store& store);

}  // namespace rootsmith::release
