#pragma once

#include "recipes/inputs.hpp"

namespace rootsmith::recipes {

// binutils and GCC for one host. Each result holds what it installs under toolchain_folder.
class SourceBuild {
 public:
  // For the build machine, or with `cross_compilers` for the target itself.
  SourceBuild(Inputs& inputs, StepPtr libc, StepPtr cross_compilers = nullptr);

  StepPtr binutils;
  StepPtr gcc;
  // A step apart from the compiler, so that a failure here does not cost its build again.
  StepPtr runtimes() const;

 private:
  steps::Command recipe(const std::string& what, const std::string& source, const Strings& scripts,
                        const Strings& flags) const;
  steps::Command for_target(steps::Command command) const;
  steps::Command gcc_recipe(const std::string& what, const std::string& script, const Strings& flags) const;

  Inputs& inputs_;
  StepPtr libc_;
  StepPtr cross_compilers_;
  // GMP, MPFR, MPC and ISL, which serve every target.
  std::vector<steps::Part> libraries_;
};

}  // namespace rootsmith::recipes
