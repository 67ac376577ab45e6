#pragma once

#include <vector>

#include "spec/shipped.hpp"

namespace rootsmith::spec {

struct Merged {
  // Valid, with no `extends`, `matrix`, `KEY+` or null left.
  Value root;
  // Where the locks of the specs that it extends would be, nearest first.
  std::vector<fs::path> inherited_locks;
  // The rows of its matrix, or of a matrix that it extends as a whole. After a row is chosen, only that row.
  Strings rows;
  // Its name without the row's.
  std::string base_name;
  // The files that were read, and how the paths of their rows' locks start.
  std::vector<fs::path> files;
  std::vector<fs::path> row_locks;
};

// Each file is applied once, after all that it extends. A matrix's row is applied after its file, and what
// the row extends before all. Throws UsageError.
Merged read_with_extends(const Address& address);

// A file as it was read and checked.
struct SpecFile {
  Value root;
  Value matrix;
  Strings rows;
  std::map<std::string, std::size_t> row_numbers;
};
using SpecFiles = std::map<std::string, SpecFile>;

// For the rows of a matrix, which read each file only once between them.
Merged read_with_extends(const Address& address, SpecFiles& files);

}  // namespace rootsmith::spec
