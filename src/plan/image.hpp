#pragma once

#include "oci/descriptor.hpp"
#include "plan/toolchain.hpp"

namespace rootsmith::plan {

struct Image {
  // What a container of it sees, and its variables as action::Command::environment_input takes them.
  StepPtr root;
  StepPtr environment;
  // The OCI layout.
  StepPtr layout;
  // Its files "version" and "survey.json" say what the SDK is. Null if there is none.
  StepPtr sdk_offers;
};

inline std::string toolchain_place(const spec::Spec& spec) { return "opt/" + spec.name; }

oci::Platform image_platform(const spec::Spec& spec);

Image plan_image(Planner& planner, const StepPtr& rootfs, const std::optional<Toolchain>& toolchain);

// A step that runs a command in the image, with the image's variables.
Step step_in_image(Planner& planner, const std::string& what, const Image& image, action::Command command);

}  // namespace rootsmith::plan
