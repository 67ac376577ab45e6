#pragma once

#include <map>

#include "workspace.hpp"

namespace rootsmith::test {

// A real x86-64 system in a workspace. A set is a folder of sets/, with the program bin/app.
struct RealLoader {
  const Workspace* workspace = nullptr;
  // As --system takes it.
  std::string root;
  std::string version;
  std::string path;
  // Its libc, as arguments of a linker.
  std::string libraries;

  bool is_musl() const { return path.find("musl") != std::string::npos; }
  // By set: "0" if the program ran, else its exit status and what it said. Every symbol is bound at once.
  std::map<std::string, std::string> start_each() const;
  // By set: the findings on its program, and on the plug-in bin/plug-in.so, but for those on the CPU.
  std::map<std::string, std::string> audit_each(const std::string& system) const;
};

// Both oldest first. CentOS 7's and Debian 12's.
std::vector<RealLoader> glibc_loaders(const Workspace& workspace);
// Those of Debian 11, 12 and 13.
std::vector<RealLoader> musl_loaders(const Workspace& workspace);
std::vector<RealLoader> all_loaders(const Workspace& workspace);

// Unpacks these amd64 packages of that Debian, with what they depend on, into a folder.
void unpack_debian(const Workspace& workspace, int release, const std::string& packages,
                   const std::string& folder);

}  // namespace rootsmith::test
