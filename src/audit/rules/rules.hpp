#pragma once

#include "audit/loader.hpp"
#include "audit/names.hpp"
#include "elf/mach_o.hpp"

namespace rootsmith::audit {

struct Binary {
  elf::File file;
  FileReport* report = nullptr;
  // The loader picks this file only on CPUs of that level. Null for most files.
  const cpu::Level* level = nullptr;
};

// A finding that does not bear on where the file runs: a false promise of its package, or a missing
// protection.
struct Fault {
  // Of an archive, or empty.
  std::string member;
  Finding finding;
};

struct AuditedFile {
  Location location;
  std::vector<FileReport> reports;
  // Both are null unless it is a program or a shared library for a machine that is judged.
  const Panel* panel = nullptr;
  const Linkage* linkage = nullptr;
  // That of its ELF code, or null.
  const target::Architecture* architecture = nullptr;
  std::vector<Fault> faults;
};

// What one standard has to say of a file.
struct Judgement {
  std::vector<Finding> findings;
  std::vector<Finding> notes;

  // If another standard gave the same finding, this standard's name is added to that finding.
  void add_to(FileReport& report, const Standard& standard) &&;
};

struct KernelNeed {
  // Empty if the file does not say.
  std::string version;
  // The release of Go that needs it. Empty if the file's ABI note does.
  std::string go;
};

// The oldest Linux that the file runs on.
KernelNeed kernel_need(const elf::File& file);
// Names the file's kind and machine, and lists what it needs.
void add_facts(const elf::File& file, FileReport& report);
// The loader, the float ABI, page alignment, run paths, the kernel, and what glibc's loader can do.
Judgement check_loading(const elf::File& file, const Location& location, const Standard& standard);
// Loads each file as the system would. `inputs` are all that are installed with them.
void check_linking(std::span<AuditedFile* const> files, std::span<const Input* const> inputs,
                   const Loader& loader, const Standard& standard, const Strings& allowed_files,
                   unsigned threads);
// Whether one file of a process and its libraries use the same C++ runtime.
Judgement check_runtimes(const Process& process, std::size_t index, bool is_allowed);
// For one linked file, or all the members of an archive.
void check_instructions(std::span<const Binary> binaries, const Panel& panel, const Policy& policy,
                        Names& names);
// Checks one linked file or a whole archive for the protections of target.hardening. What cannot be told
// becomes a note.
std::vector<Fault> check_hardening(std::span<const Binary> binaries, const Panel& panel);

// Judges its machine, its platform and the release of that. Returns what its instructions are judged against,
// unless it is for another machine.
std::optional<Standard> check_mach_o(const elf::MachO& file, FileReport& report, const Policy& policy);
// The slice of a universal file that the target would use, or else the first.
std::string_view pick_slice(std::string_view bytes, const target::Target& target);

// Nothing unless the version is that of a newer glibc than the standard's.
std::optional<Finding> newer_glibc(const std::string& version, const Standard& standard);
// For an object, whose symbols have no versions yet: by release of glibc, the names that imply it.
std::map<std::string, std::vector<Cause>> implied_releases(const elf::File& object);
std::string demangle(std::string_view name);

}  // namespace rootsmith::audit
