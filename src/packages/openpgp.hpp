#pragma once

#include "base/text.hpp"

// The text that goes into gpgv, and that comes out.
namespace rootsmith::packages {

// gpgv reads only binary keyrings, and most keys are published as text.
std::string without_armor(std::string_view keys);

// What gpgv's status lines say of one signature.
struct SignatureReport {
  std::string verdict;
  std::string key;
  std::string primary_key;
  bool weak_hash = false;
};

std::vector<SignatureReport> read_reports(const std::string& status);

}  // namespace rootsmith::packages
