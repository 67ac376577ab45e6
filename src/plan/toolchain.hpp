#pragma once

#include "plan/sysroot.hpp"

namespace rootsmith::plan {

struct BuiltLibrary {
  StepPtr files;
  std::vector<StepPtr> checks;
  bool is_for_host = false;
  // What the linker put into those files. Null if that was not recorded.
  StepPtr link_records;
};

struct Toolchain {
  // The toolchain's top folder in two halves, as the first seldom changes and the second often.
  StepPtr tools;
  StepPtr sysroot;
  // What each of the spec's tools adds to the first half.
  std::vector<StepPtr> each_tool;
  // Both halves, with none of the spec's libraries.
  StepPtr bare;
  // The sysroot by itself, with the libraries that were built into it.
  StepPtr plain_sysroot;
  // The libraries that are not in the sysroot, by the name of each one's output.
  std::map<std::string, BuiltLibrary> own_tarballs;
  // What went into the sysroot, by name.
  std::map<std::string, BuiltLibrary> libraries;
  // These fail the build if it is not fit for use.
  std::vector<StepPtr> checks;
  // The libraries' upstream tests. If one fails, so does each output that has the libraries.
  std::vector<StepPtr> library_tests;
  // The built libraries that have `allow_files`.
  std::vector<StepPtr> allowed_libraries;
  // The trial of each compiler, by its family. These are also among `checks`, and each result has a file
  // "features".
  std::map<std::string, StepPtr> trials;
};

// For a spec that has_toolchain.
Toolchain plan_toolchain(Planner& planner, const Sysroot& sysroot);

// Where a library's build and a release's have the linker record its links.
inline const std::string link_records_folder = ".rootsmith-links";

// CC, CXX and the like, for an image that has the toolchain at `place`.
std::map<std::string, std::string> toolchain_environment(Planner& planner, const std::string& place);

}  // namespace rootsmith::plan
