#pragma once

#include "elf/file.hpp"

namespace rootsmith::elf {

// The table through which a loader finds a file's symbols: DT_GNU_HASH, or else DT_HASH.
class HashTable {
 public:
  // Needs only the file's segments and dynamic entries. Throws Error for a damaged table.
  explicit HashTable(const File& file);

  // Nothing else tells the size of the symbol table. 0 if no symbol is hashed.
  std::size_t symbol_count() const { return entries_.empty() ? 0 : first_ + entries_.size(); }
  // GNU's table leaves out the symbols before this one.
  std::size_t first_hashed() const { return first_; }
  // Whether a search for the name arrives at that symbol.
  bool leads_to(std::string_view name, std::size_t index) const;

 private:
  struct Entry {
    // The one whose chain holds the symbol.
    std::optional<std::uint32_t> bucket;
    // Only in GNU's table.
    std::uint32_t hash = 0;
  };

  void read_gnu(const File& file);
  void read_classic(const File& file);

  std::size_t first_ = 0;
  std::vector<Entry> entries_;
  std::uint64_t buckets_ = 0;
  // Empty in the classic table.
  std::vector<std::uint64_t> filter_;
  unsigned filter_shift_ = 0;
  unsigned bits_;
};

// As DT_HASH and the tables of versions have it.
std::uint32_t classic_hash(std::string_view name);

}  // namespace rootsmith::elf
