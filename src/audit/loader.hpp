#pragma once

#include <span>

#include "audit/linkage.hpp"
#include "audit/standard.hpp"

// Finds libraries as the loader of the standard's libc does.
namespace rootsmith::audit {

struct Loaded {
  enum class Source {
    // These two have a location and a linkage.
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
  // Of a listed one.
  const Strings* versions = nullptr;
  // No search leads to it, but a program that is shipped has it loaded.
  bool from_program = false;
  // Indexes into the process: what first needed it, and each of its own libraries.
  std::size_t parent = 0;
  std::vector<std::size_t> libraries;
};

// The first is the file that was started or opened. The rest are in the order of the search for symbols.
using Process = std::vector<Loaded>;

// Safe to use from several threads.
class Loader {
 public:
  // `library_path` holds folders that are searched as LD_LIBRARY_PATH is.
  Loader(const Standard& standard, std::span<const Input* const> inputs, std::vector<Location> library_path,
         const Strings& installed, Linkages& linkages);

  // `of_programs` has, by name, what programs have loaded before they open a library.
  Process load(const Location& file, const std::map<std::string, Loaded>& of_programs = {}) const;
  // Whether the name stands for a part of the libc.
  bool is_libc(const std::string& name) const;
  // Whether it stops where a symbol should have a version, and its library has no table of them. That is an
  // assertion, which some distributions leave out.
  bool insists_on_version_tables() const;

 private:
  using Found = std::optional<Loaded>;

  Found open(const Input& input, const std::string& path) const;
  Found open_beside(const Input& input, const std::string& path) const;
  Found open_from_root(const Input* user, const std::string& path) const;
  Found open_listed(const std::string& name) const;
  Found open_by_path(const Loaded& user, const std::string& path) const;
  Found search_run_path(const Loaded& user, const std::string& name) const;
  Found search_library_path(const Loaded& user, const std::string& name) const;
  Found search_system(const std::string& name) const;
  Found search(const Process& process, std::size_t user, const std::string& name) const;

  const Standard& standard_;
  std::span<const Input* const> inputs_;
  // Those that are installed at the root.
  std::vector<const Input*> rooted_;
  std::vector<Location> library_path_;
  Strings folders_;
  const Strings& installed_;
  Linkages& linkages_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Found> of_system_;
};

// What follows $ORIGIN in a run path's entry; nothing if it starts otherwise.
std::optional<std::string> after_origin(std::string_view entry);

}  // namespace rootsmith::audit
