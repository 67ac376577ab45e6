#pragma once

#include <optional>

#include "base/json.hpp"
#include "base/text.hpp"

namespace rootsmith::attest {

Json spdx_relationship(const std::string& from, const char* type, const std::string& to);
Json spdx_package_url(const std::string& url);

// What scanners need to match a rootfs's packages with advisories: the system, and each package's source.
class SystemPackages {
 public:
  // The result of the built-in `inventory`, if the build has a rootfs.
  explicit SystemPackages(const std::optional<std::string>& inventory);

  // Adds the distribution and the source package to the SPDX entry of a pinned package.
  void place(Json& package);
  // Adds the system and the base image's packages, as parts of the `holders`.
  void add_to(Json& packages, Json& relationships, const Strings& holders);

 private:
  void describe(Json& package, const Json& found);

  Json inventory_;
  Strings members_;
};

}  // namespace rootsmith::attest
