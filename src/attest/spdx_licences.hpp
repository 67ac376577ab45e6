#pragma once

#include <map>
#include <optional>

#include "base/json.hpp"
#include "base/text.hpp"

namespace rootsmith::attest {

// Turns licences as Debian, RPM and conda spell them into SPDX expressions, by specs/common/licences.json.
class SpdxLicences {
 public:
  SpdxLicences();

  // Joins all the declared licences with AND, or gives NOASSERTION for none. A name that SPDX lacks becomes a
  // LicenseRef.
  std::string expression(const Strings& declared);
  // Each LicenseRef that was given out, with the text that it stands for.
  const std::map<std::string, std::string>& references() const { return references_; }

 private:
  std::optional<std::string> listed(const char* list, const std::string& name) const;
  std::optional<std::string> identifier(const std::string& name) const;
  std::string term(const std::string& name);
  std::string convert(const std::string& text);

  Json table_;
  std::map<std::string, std::string> references_;
};

}  // namespace rootsmith::attest
