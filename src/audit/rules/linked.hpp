#pragma once

#include "audit/rules/rules.hpp"
#include "audit/shipped.hpp"

// The rules on one file of a process.
namespace rootsmith::audit {

inline constexpr auto relink = "Build it against the target's sysroot.";

struct Linked {
  const Process& process;
  std::size_t index;
  const Loader& loader;
  const Standard& standard;
  const Shipped& shipped;

  const Loaded& self() const { return process[index]; }
  const Linkage& linkage() const { return *self().linkage; }
  // The process starts from a library that no program among the inputs needs.
  bool is_opened() const { return !process[0].linkage->is_program; }
  const Loaded* provider_of(const Linkage::Need& need) const {
    return audit::provider_of(process, index, need);
  }
};

// Whether the loader finds each library that it needs.
void check_libraries(const Linked& file, Judgement& result);
// Whether the libraries have the versions that the file needs. Returns, for each need, whether its symbols
// can be looked for.
std::vector<bool> check_versions(const Linked& file, Judgement& result);
void check_symbols(const Linked& file, const std::vector<bool>& is_met, Judgement& result);
// What it asks of the loader itself: packed relocations, ifunc, static TLS and an executable stack.
void check_demands(const Linked& file, Judgement& result);

}  // namespace rootsmith::audit
