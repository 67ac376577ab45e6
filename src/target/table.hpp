#pragma once

#include "base/files.hpp"
#include "target/target.hpp"

namespace rootsmith::target {

// The architectures of some folders, then the shipped ones. The first file of a name wins.
class Table {
 public:
  // The folders of recipes may have more libcs.
  explicit Table(const std::vector<fs::path>& folders, const std::vector<fs::path>& recipe_folders = {});
  static const Table& shipped();

  const std::vector<const Architecture*>& all() const { return all_; }
  // The usual one first.
  const std::vector<Libc>& libcs() const { return libcs_; }
  // These two give null if there is none.
  const Libc* find_libc(const std::string& name) const;
  const Architecture* with_libc(const Architecture& machine, const Libc& libc) const;
  // By any name that people use: a triple, "arm64", "armhf", "ppc64el". Null if unknown.
  const Architecture* find(std::string_view name) const;
  // From such a name, with the baseline CPU. Throws UsageError.
  Target parse(std::string_view name) const;

 private:
  const Architecture* find_machine(std::string_view machine, std::string_view system) const;

  std::vector<Libc> libcs_;
  std::vector<const Architecture*> all_;
};

}  // namespace rootsmith::target
