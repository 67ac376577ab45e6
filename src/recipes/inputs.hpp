#pragma once

#include "lock/lock.hpp"
#include "packages/install.hpp"
#include "spec/spec.hpp"
#include "steps/command.hpp"

namespace rootsmith::recipes {

using steps::StepPtr;

// Turns what a spec locks into steps, each made once.
class Inputs {
 public:
  Inputs(const spec::Spec& for_spec, const lock::Lock& lock, store::Store& in_store)
      : spec(for_spec), store(in_store), lock_(lock) {}

  const spec::Spec& spec;
  store::Store& store;

  // "NAME: what"
  std::string step_name(const std::string& what) const { return spec.name + ": " + what; }
  const std::vector<lock::Package>& locked(const std::string& section) const;

  // A step with one input for each package, to be read with unpacked_inputs.
  steps::Step over_packages(const std::string& what, const std::string& section,
                            const std::vector<lock::Package>& packages);
  // These packages of a section merged and cut as the spec says, to be used at `prefix`.
  StepPtr merged(const std::string& what, const std::string& section,
                 const std::vector<lock::Package>& packages, const std::string& prefix);
  StepPtr package_set(const std::string& section, const std::string& prefix = "/");
  StepPtr build_root();
  // Without its top folder, and not yet patched.
  StepPtr source(const std::string& name);
  // Puts a source at /src and its patches at /patches, with the script that joins them.
  void add_source(const std::string& name, steps::Command& command);
  // The first step that was given under this name.
  StepPtr once(const std::string& name, const StepPtr& step) {
    return made_.emplace(name, step).first->second;
  }

 private:
  StepPtr unpacked(const std::string& section, const lock::Package& package);

  const lock::Lock& lock_;
  std::map<std::string, StepPtr> made_;
};

std::vector<packages::Unpacked> unpacked_inputs(const steps::Context& context,
                                                const std::vector<lock::Package>& packages);

// The part of a tree that a spec keeps.
struct Selection {
  std::string subdirectory;
  Strings include;
  Strings exclude;

  template <typename Section>
  static Selection of(const Section& section) {
    return {section.subdirectory, section.include, section.exclude};
  }
  Json describe() const { return {subdirectory, include, exclude}; }
  tree::Tree apply(const tree::Tree& whole) const;
  // Whether the patterns leave out this path of the whole tree.
  bool drops(const std::string& path) const;
};

// A file of the shipped recipes folder.
std::string recipe_text(const std::string& name);
// Those files, at /recipe in a sandbox.
std::map<std::string, std::string> recipe_files(const Strings& names);

}  // namespace rootsmith::recipes
