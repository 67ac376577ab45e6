#pragma once

#include "plan/planner.hpp"

namespace rootsmith::plan {

// The blobs of the spec's image.base as they are, and what a container of it sees. Null if it has none.
StepPtr base_blobs(Planner& planner);
StepPtr base_root(Planner& planner);

// A step that runs a command as root in `system`, which has the architecture of the spec's rootfs.
Step step_in_system(Planner& planner, const std::string& what, const Piece& system, action::Command command);

// Packages unpacked or installed, then the spec's users, files and commands.
StepPtr plan_rootfs(Planner& planner);

// What dpkg will probably make of the packages. Null unless it installs them on no base.
StepPtr guess_rootfs(Planner& planner);

// The report that tells the SBOM which system a rootfs is, and what it holds.
StepPtr plan_inventory(Planner& planner, const StepPtr& rootfs);

}  // namespace rootsmith::plan
