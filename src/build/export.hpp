#pragma once

#include "build/job.hpp"

namespace rootsmith::build {

// Copies a stored file out. A file that an earlier call wrote, and that is unchanged, is left alone.
void export_blob(const Digest& content, const fs::path& file, store::Store& store);

// Whether export_blob wrote it, and it has not changed since.
bool was_exported(const fs::path& file, const store::Store& store);

// The files of the manifest, SBOM, provenance and checksums, in that order.
Strings record_names(const std::string& spec_name);

// Writes a finished graph's outputs, manifest, SBOM, provenance and checksums into a folder, and returns
// their paths.
std::vector<fs::path> export_outputs(const PlannedBuild& build, const Json& manifest,
                                     const action::Results& results, const fs::path& folder,
                                     store::Store& store);

}  // namespace rootsmith::build
