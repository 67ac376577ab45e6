#pragma once

#include <mutex>

#include "audit/audit.hpp"
#include "cpu/features.hpp"
#include "elf/file.hpp"

namespace rootsmith::audit {

// One system that files of one machine are judged against.
struct Standard {
  // Empty for the target.
  std::string name;
  // Null unless the system is a named one.
  const target::System* system = nullptr;
  target::Platform platform;
  // The system's real files, whose libraries take precedence over the platform's list. May be null.
  const Input* root = nullptr;
  // The system has no library beyond those of `root` and of the platform's list.
  bool is_complete = false;
  // Null where instructions are not checked.
  const cpu::Family* family = nullptr;
  cpu::Features features = 0;
  // Empty if it is not known.
  std::string libc_version;

  const target::Architecture& architecture() const { return *platform.target.architecture; }
  const target::Libc& libc() const { return architecture().libc; }
  bool has_symbol_versions() const { return libc().is_usual; }
  // For messages.
  std::string who() const { return name.empty() ? "the target" : name; }
};

// All that the files of one machine are judged against.
struct Panel {
  const target::Architecture* architecture = nullptr;
  std::vector<Standard> standards;
  // The named systems that have no port to the machine.
  Strings absent;
  // Its one standard is the image or the root filesystem that holds the files.
  bool is_own_system = false;
};

// Makes each panel when a file first needs it. Safe to use from several threads.
class Panels {
 public:
  // Throws UsageError for a CPU, an FPU or a version that is not known, as does `of`.
  explicit Panels(const Policy& policy);

  // Null if the file is for no machine that it may be for.
  const Panel* of(const elf::File& file, const Input& input);
  // Whether the input is judged against its own libraries.
  bool is_own_system(const Input& input);
  std::vector<const Panel*> all() const;

 private:
  const Panel* panel_for(const target::Architecture& architecture, const Input* own);
  Standard of_target(const target::Architecture& architecture) const;
  void finish(Standard& standard) const;

  const Policy& policy_;
  std::optional<Input> sysroot_;
  std::mutex mutex_;
  std::map<const Input*, const target::Architecture*> own_architectures_;
  std::map<std::pair<std::string, const Input*>, Panel> panels_;
};

// Null for a machine that is not known.
const target::Architecture* architecture_of(const elf::File& file);

inline bool is_soft_float(const target::Architecture& architecture) { return architecture.abi() == "eabi"; }

}  // namespace rootsmith::audit
