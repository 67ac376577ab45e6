#pragma once

#include <mutex>
#include <set>
#include <span>

#include "audit/inputs/input.hpp"
#include "elf/file.hpp"
#include "elf/versions.hpp"

namespace rootsmith::audit {

// All that a loader reads of a linked file. It outlives the file's bytes.
struct Linkage {
  struct Need {
    std::string library;
    std::string version;
    bool weak = false;
  };
  struct Import {
    std::string name;
    std::size_t hash = 0;
    // An index into `needs`, or -1.
    int need = -1;
    bool weak = false;
    // The file holds room for a copy, which another must fill.
    bool copied = false;
    // A relocation names the symbol. The loader looks up only such symbols.
    bool is_used = true;
    // A thread-local variable, which the file takes to lie at a fixed offset.
    bool is_static_tls = false;
  };
  struct Export {
    std::size_t hash = 0;
    // The hash of its version's name, or 0.
    std::size_t version = 0;
    // Whether a reference with no version may bind to it.
    bool is_default = true;
    bool is_superseded = false;
    bool is_ifunc = false;
  };

  struct CxxRuntime {
    enum class Family { none, libstdcxx, libcxx };
    Family family = Family::none;
    // The file holds a copy, and does not export it.
    bool is_private = false;
    // The runtime is a shared library of a rootsmith toolchain.
    bool is_ours = false;
  };

  explicit Linkage(const elf::File& file);

  // `version` is empty for a reference that has none.
  bool exports(const Import& import, const std::string& version) const;
  // The same for a loader that knows no versions.
  bool exports_plainly(const Import& import, bool counts_ifuncs) const;
  bool is_for(const target::Architecture& architecture) const {
    return machine == architecture.elf_machine && bits == architecture.bits &&
           big_endian == architecture.big_endian;
  }

  std::uint16_t machine;
  int bits;
  bool big_endian;
  bool is_program;
  bool is_dynamic;
  bool has_fixed_addresses;
  bool is_marked_as_program;
  bool has_version_table;
  bool packs_relocations;
  bool has_empty_segment;
  bool is_misaligned;
  bool is_stub;
  bool wants_executable_stack = false;
  // The loader must run a resolver to relocate the file.
  bool calls_ifuncs = false;
  Strings exported_ifuncs;
  // It takes its own thread-local variables to lie at a fixed offset.
  bool has_static_tls = false;
  std::uint64_t tls_size = 0;
  // Why no loader can load it, and what else makes glibc's refuse it as a library. Both may be empty.
  std::string defect;
  std::string glibc_defect;
  // Linked with -z nodefaultlib.
  bool skips_system_folders;
  // DT_RUNPATH serves only the file's own needs. DT_RPATH also serves those of its libraries.
  bool has_own_run_path;
  std::string run_path;
  std::string soname;
  Strings libraries;
  Strings filters;
  Strings auxiliaries;
  std::set<std::string> versions;
  // By family, then by number.
  std::vector<Need> needs;
  std::vector<Import> imports;
  CxxRuntime cxx_runtime;

 private:
  void add_symbols(const elf::File& file, const std::vector<const elf::Version*>& needed);
  std::span<const Export> exports_named(const Import& import) const;

  std::vector<Export> exports_;
};

// Reads each file once. Safe to use from several threads.
class Linkages {
 public:
  // The path must lead through no link. Null if the file is no whole program or shared library.
  const Linkage* at(const Location& location);
  const Linkage* add(const Location& location, const elf::File& file);

 private:
  const Linkage* keep(const Location& location, std::unique_ptr<Linkage> linkage);

  std::mutex mutex_;
  std::map<Location, std::unique_ptr<Linkage>> known_;
};

// Whether the soname is that of a toolchain's shared runtime, which no system has.
bool is_own_runtime(std::string_view name);
// By family, then by number.
bool is_earlier_version(const std::string& left, const std::string& right);

}  // namespace rootsmith::audit
