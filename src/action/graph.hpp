#pragma once

#include "action/step.hpp"

namespace rootsmith::action {

enum class OutputKind { sysroot, toolchain, library, rootfs, image, release, source, wheels };

std::string_view name_of(OutputKind kind);
std::optional<OutputKind> parse_output_kind(std::string_view name);

struct Output {
  OutputKind kind = OutputKind::sysroot;
  // The name of its kind, perhaps with a suffix, as in "library-NAME" and "release-deb".
  std::string name;
  // If empty, each file of the result is an output under its own name.
  std::string file;
  // Its result is one file. A tarball's name is the digest of what it holds uncompressed.
  StepPtr step;
  // The step from which the manifest describes the output: an image's index.json, or the files of a release
  // or a source.
  StepPtr detail;
  // These steps fail the build if the output is not fit for use.
  std::vector<StepPtr> checks;
};

// All that one build does.
struct Graph {
  std::vector<Output> outputs;
  // Steps whose results the manifest and the SBOM quote.
  std::map<std::string, StepPtr> reports;

  std::vector<StepPtr> targets() const;
};

// The steps that make what an output holds, without those that only serve as tools.
std::set<const Step*> own_steps(const Output& output);

// The part that a download plays in an output.
enum class Role { tool, content };
// By the lock's section, then by the download's digest.
using Roles = std::map<std::string, std::map<Digest, Role>>;

// The role of each download that the output or its checks use.
Roles roles_in(const Output& output);

}  // namespace rootsmith::action
