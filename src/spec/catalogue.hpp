#pragma once

#include "spec/spec.hpp"
#include "spec/value.hpp"

namespace rootsmith::spec {

// specs/common/catalogue.yaml: the known versions, the tools that builds use, and the CPUs.
class Catalogue {
 public:
  Catalogue();

  // The source of the `gcc`, `binutils` or `llvm` section, and those of the libraries that it needs.
  std::map<std::string, Source> sources(const Value& section) const;
  // A library's own source, or else the catalogue's LLVM.
  Source library_source(const Value& library) const;
  // The section's version. LLVM's 19 is the catalogue's 19.1.7, so that Clang and its runtimes agree.
  std::string whole_version(const Value& section) const;
  // A package set that runs on the build machine.
  PackageSet tool(const std::string& name) const;

  // Both throw UsageError.
  void check_cpu(const Value& target_section, const target::Architecture& architecture) const;
  void check_knows_cpu(const Value& section, const Value& cpu) const;

 private:
  Source source(const std::string& name, const std::string& version, const Location& where) const;
  // The section's own source, or else that version of the catalogue's with the section's patches.
  Source source_for(const Value& section, const std::string& name, const Value& version) const;
  std::string listed_version(const std::string& name, const std::string& given) const;

  Value root_;
};

}  // namespace rootsmith::spec
