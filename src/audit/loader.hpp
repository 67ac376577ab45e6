#pragma once

#include <span>

#include "audit/linkage.hpp"
#include "audit/standard.hpp"

// Finds libraries as the loader of the standard's libc does.
namespace rootsmith::audit {

struct Loaded {
  enum class Source {
    // Only a library from one of these first two sources has a location and a linkage.
    shipped,
    system_file,
    // The system's description names it.
    listed,
    // Nothing tells whether the system has it.
    unknown,
    missing,
    // The loader stops at this location, which holds no library.
    unusable,
  };

  Source source = Source::missing;
  // As it was first needed.
  std::string name;
  Location location;
  // The folder that it was found in, which may differ from that of a link's target.
  std::string origin;
  const Linkage* linkage = nullptr;
  // The versions of a library that the system's description lists.
  const Strings* versions = nullptr;
  // No search leads to it, but a program that is shipped has it loaded.
  bool from_program = false;
  // The file is unusable because it is a library for another machine.
  bool is_foreign = false;
  // The library is missing only because the loader ignores the folder of the run path that has it.
  bool is_passed_over = false;
  // A program that is setuid or setgid, or has capabilities. Its loader distrusts what the user could steer.
  bool is_privileged = false;
  // In the first of a process: the features of the CPU by which the loader picks glibc-hwcaps folders.
  cpu::Features hwcaps = 0;
  // Indexes into the process: what first needed it, and each of its own libraries and filters.
  std::size_t parent = 0;
  std::vector<std::size_t> libraries;
  std::vector<std::size_t> filters;
};

// The first is the file that was started or opened. The rest are in the order of the search for symbols.
using Process = std::vector<Loaded>;

// Safe to use from several threads.
class Loader {
 public:
  using Found = std::optional<Loaded>;

  // `library_path` holds folders that are searched as LD_LIBRARY_PATH is.
  Loader(const Standard& standard, std::span<const Input* const> inputs, std::vector<Location> library_path,
         const Strings& installed, Linkages& linkages);

  // `of_programs` has, by name, what programs have loaded before they open a library.
  // `level` is that of a CPU newer than the standard's.
  Process load(const Location& file, const std::map<std::string, Loaded>& of_programs = {},
               const cpu::Level* level = nullptr) const;
  // What a search makes of one path. Nothing if it goes on.
  Found open(const Input& input, const std::string& path) const;
  // Where the file was linked with another libc: the library that shows it, and that libc's name.
  std::pair<std::string, std::string> other_libc_of(const Linkage& linkage) const;
  // Whether the name stands for a part of the libc.
  bool is_libc(const std::string& name) const;
  // Whether it stops where a symbol should have a version, and its library has no table of them. That is an
  // assertion, which some distributions leave out.
  bool insists_on_version_tables() const;

 private:
  Found open_beside(const Input& input, const std::string& path) const;
  Found open_from_root(const Input* user, const std::string& path) const;
  Found open_listed(const std::string& name) const;
  Found open_by_path(const Loaded& user, const std::string& path) const;
  bool follows(const Loaded& user, const std::string& entry) const;
  std::string with_lib_folder(const std::string& entry) const;
  // With `takes_all`, also the entries that the loader does not follow.
  Found search_run_path(const Loaded& user, const Strings& names, bool takes_all) const;
  Found search_library_path(const Loaded& user, const Strings& names) const;
  Found search_system(const std::string& name) const;
  bool skips_system(const Loaded& user) const;
  Found search(const Process& process, std::size_t user, const std::string& name, bool takes_all) const;
  Loaded find(const Process& process, std::size_t user, const std::string& name,
              const std::map<std::string, Loaded>& of_programs) const;

  const Standard& standard_;
  std::span<const Input* const> inputs_;
  // The inputs that are installed at the root.
  std::vector<const Input*> rooted_;
  std::vector<Location> library_path_;
  Strings folders_;
  const Strings& installed_;
  Linkages& linkages_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Found> of_system_;
};

// The library that a version is needed of. Null if it is not loaded.
const Loaded* provider_of(const Process& process, std::size_t user, const Linkage::Need& need);

// The first word after a $ that is not ORIGIN, with its $. Else empty.
std::string word_beside_origin(std::string_view run_path);
// What follows $ORIGIN in a run path's entry; nothing if it starts otherwise.
std::optional<std::string> after_origin(std::string_view entry);

}  // namespace rootsmith::audit
