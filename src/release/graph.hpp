#pragma once

#include "recipes/image.hpp"

namespace rootsmith::release {

using steps::StepPtr;

// A spec with its lock.
struct Job {
  spec::Spec spec;
  lock::Lock lock;
};

struct Output {
  // sysroot, toolchain, rootfs or image.
  std::string kind;
  std::string file_name;
  // Its result is one file, named by the digest of what it holds uncompressed.
  StepPtr step;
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

  // The outputs, and the checks that they must pass.
  std::vector<StepPtr> targets() const;
};

// `only` lists the kinds of output wanted; empty is all. The job must outlive the graph.
Graph make_graph(const Job& job, const Strings& only, store::Store& store);

}  // namespace rootsmith::release
