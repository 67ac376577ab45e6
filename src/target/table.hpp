#pragma once

#include "base/files.hpp"
#include "target/target.hpp"

namespace rootsmith::target {

// The architectures of some folders, then the shipped ones. The first file of a name wins.
class Table {
 public:
  explicit Table(const std::vector<fs::path>& folders);
  static const Table& shipped();

  const std::vector<const Architecture*>& all() const { return all_; }
  // By any name that people use: a triple, "arm64", "armhf", "ppc64el". Null if unknown.
  const Architecture* find(std::string_view name) const;
  // From such a name, with the baseline CPU. Throws UsageError.
  Target parse(std::string_view name) const;

 private:
  const Architecture* find_machine(std::string_view machine) const;

  std::vector<const Architecture*> all_;
};

}  // namespace rootsmith::target
