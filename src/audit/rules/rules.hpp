#pragma once

#include "audit/audit.hpp"
#include "audit/cpu/features.hpp"
#include "audit/libraries.hpp"

namespace rootsmith::audit {

// What all files are judged against.
struct Standard {
  const Policy& policy;
  const Libraries& libraries;
  // Null where instructions are not checked.
  const cpu::Family* family = nullptr;
  cpu::Features features = 0;
  std::string kernel;
};

struct Binary {
  elf::File file;
  FileReport* report = nullptr;
};

// Names the file's kind and machine. False, with a finding, if it is not for the target's machine.
bool check_machine(const Binary& binary, const Standard& standard);
// The loader, the float ABI, page alignment, run paths and the kernel.
void check_loading(const Binary& binary, const Location& location, const Standard& standard);
// Libraries, versions and symbols.
void check_linking(const Binary& binary, const Location& location, const Standard& standard);
// For one linked file, or all the members of an archive.
void check_instructions(std::span<const Binary> binaries, const Standard& standard);

void check_mach_o(std::string_view bytes, FileReport& report, const Standard& standard);
// The slice of a universal file that the target would use, or else the first.
std::string_view pick_slice(std::string_view bytes, const target::Target& target);

// "2.17" for GLIBC_2.17; empty for what is no release of glibc.
std::string glibc_release(std::string_view version);
std::string demangle(std::string_view name);

}  // namespace rootsmith::audit
