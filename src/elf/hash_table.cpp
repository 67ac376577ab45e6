#include "elf/hash_table.hpp"

#include <elf.h>

#include <bit>

#include "elf/bytes.hpp"

namespace rootsmith::elf {
namespace {

constexpr auto broken_hash_table = "its hash table is broken";

std::uint32_t gnu_hash(std::string_view name) {
  std::uint32_t hash = 5381;
  for (const unsigned char letter : name) hash = hash * 33 + letter;
  return hash;
}

}  // namespace

std::uint32_t classic_hash(std::string_view name) {
  std::uint32_t hash = 0;
  for (const unsigned char letter : name) {
    hash = (hash << 4) + letter;
    hash = (hash ^ (hash >> 24 & 0xf0)) & 0x0fffffff;
  }
  return hash;
}

HashTable::HashTable(const File& file) : bits_(static_cast<unsigned>(file.bits)) {
  if (file.dynamic.contains(DT_GNU_HASH)) {
    read_gnu(file);
  } else if (file.dynamic.contains(DT_HASH)) {
    read_classic(file);
  }
}

void HashTable::read_gnu(const File& file) {
  Cursor table(file.loaded_at(file.dynamic_value(DT_GNU_HASH)), file.big_endian);
  buckets_ = table.number(4);
  first_ = table.number(4);
  const auto words = table.number(4);
  filter_shift_ = table.number(4) % 32;
  if (buckets_ == 0) return;
  if (!std::has_single_bit(words)) throw_damaged(broken_hash_table);
  while (filter_.size() < words) filter_.push_back(table.number(bits_ / 8));
  auto starts = table.part(buckets_ * 4);
  for (std::uint32_t bucket = 0; bucket < buckets_; ++bucket) {
    auto index = starts.number(4);
    if (index == 0) continue;
    if (index < first_) throw_damaged(broken_hash_table);
    index -= first_;
    auto chain = table;
    chain.take(index * 4);
    // The lowest bit marks the last of a chain.
    for (std::uint32_t hash = 0; (hash & 1) == 0; ++index) {
      hash = static_cast<std::uint32_t>(chain.number(4));
      if (index >= entries_.size()) entries_.resize(index + 1);
      if (entries_[index].bucket) throw_damaged(broken_hash_table);
      entries_[index] = {bucket, hash};
    }
  }
}

void HashTable::read_classic(const File& file) {
  const unsigned width = file.machine == EM_S390 ? bits_ / 8 : 4;
  Cursor table(file.loaded_at(file.dynamic_value(DT_HASH)), file.big_endian);
  buckets_ = table.number(width);
  const auto count = table.number(width);
  if (std::max(buckets_, count) > table.rest().size() / width) throw_damaged(broken_hash_table);
  auto starts = table.part(buckets_ * width);
  const auto links = table.take(count * width);
  entries_.resize(count);
  for (std::uint32_t bucket = 0; bucket < buckets_; ++bucket) {
    for (auto index = starts.number(width); index != 0;
         index = Cursor(links.substr(index * width), file.big_endian).number(width)) {
      if (index >= count || entries_[index].bucket) throw_damaged(broken_hash_table);
      entries_[index].bucket = bucket;
    }
  }
}

bool HashTable::leads_to(std::string_view name, std::size_t index) const {
  if (index < first_ || index >= symbol_count() || buckets_ == 0) return false;
  const auto& entry = entries_[index - first_];
  if (filter_.empty()) return entry.bucket == classic_hash(name) % buckets_;
  const auto hash = gnu_hash(name);
  const auto word = filter_[hash / bits_ % filter_.size()];
  return entry.bucket == hash % buckets_ && (entry.hash | 1) == (hash | 1) &&
         (word >> hash % bits_ & word >> (hash >> filter_shift_) % bits_ & 1) != 0;
}

}  // namespace rootsmith::elf
