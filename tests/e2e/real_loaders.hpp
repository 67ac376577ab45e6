#pragma once

#include <map>

#include "workspace.hpp"

namespace rootsmith::test {

// This is a real x86-64 system unpacked in a workspace. A "set" is a folder in sets/ with the program
// bin/app.
struct RealLoader {
  const Workspace* workspace = nullptr;
  // This is the system's folder, in the form that --system takes.
  std::string root;
  std::string version;
  std::string path;
  // These linker arguments link with the system's libc.
  std::string libraries;

  bool is_musl() const { return path.find("musl") != std::string::npos; }
  // Maps each set to "0" if its program ran, or else to its exit status and output. LD_BIND_NOW is set, so
  // every symbol must resolve.
  std::map<std::string, std::string> start_each() const;
  // Maps each set to the audit's findings on its program and on bin/plug-in.so, except those about the CPU.
  std::map<std::string, std::string> audit_each(const std::string& system) const;
};

// Returns the loaders of CentOS 7 and Debian 12, oldest first.
std::vector<RealLoader> glibc_loaders(const Workspace& workspace);
// Returns the musl loaders of Debian 11, 12 and 13, oldest first.
std::vector<RealLoader> musl_loaders(const Workspace& workspace);
std::vector<RealLoader> all_loaders(const Workspace& workspace);

// Unpacks these amd64 packages of that Debian, with what they depend on, into a folder.
void unpack_debian(const Workspace& workspace, int release, const std::string& packages,
                   const std::string& folder);

}  // namespace rootsmith::test
