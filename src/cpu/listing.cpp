#include "cpu/listing.hpp"

#include <elf.h>

#include <set>

#include "cpu/walker.hpp"
#include "elf/go.hpp"
#include "elf/machine.hpp"
#include "elf/pointers.hpp"
#include "elf/records.hpp"

namespace rootsmith::cpu {
namespace {

std::vector<Region> executable_regions(const elf::File& file) {
  std::vector<Region> all;
  for (const auto& section : file.sections) {
    if ((section.flags & SHF_EXECINSTR) != 0) all.push_back({section.name, {section.address, section.bytes}});
  }
  for (const auto& segment : file.segments) {
    if (file.sections.empty() && segment.type == PT_LOAD && (segment.flags & PF_X) != 0) {
      all.push_back({"", {segment.address, segment.bytes}});
    }
  }
  std::erase_if(all, [](const Region& region) { return region.code.end() <= region.code.start; });
  // Only in a damaged file do two share bytes or addresses.
  const auto keep_disjoint = [&](const auto& start_of) {
    std::ranges::sort(all, {}, start_of);
    std::vector<Region> kept;
    for (const auto& region : all) {
      if (kept.empty() || start_of(region) >= start_of(kept.back()) + kept.back().code.bytes.size())
        kept.push_back(region);
    }
    all = std::move(kept);
  };
  keep_disjoint([](const Region& region) { return region.code.bytes.data(); });
  keep_disjoint([](const Region& region) { return region.code.start; });
  return all;
}

// The letter of $a, $t, $x or $d, with which ARM's assemblers say what follows; else 0.
char mapping_letter(const elf::Symbol& symbol) {
  const auto name = symbol.name;
  const bool is_mapping =
      name.size() >= 2 && name[0] == '$' && (name.size() == 2 || name[2] == '.' || name[2] == 'r');
  return is_mapping && symbol.in_code ? name[1] : '\0';
}

// Goes from what is sure to be code to what only looks like it.
class CodeFinder {
 public:
  CodeFinder(const elf::File& file, Listing& listing, Features available)
      : file_(file),
        listing_(listing),
        family_(*family_of(file.machine)),
        is_arm_(file.machine == EM_ARM),
        walker_(listing, available, is_arm_) {}

  void run() {
    // Tag_CPU_arch counts from ARMv4 as 1. ARMv6T2 is 8, and ARMv6K is 9.
    const auto architecture = is_arm_ ? elf::arm_attributes(file_)[6] : 0;
    walker_.rules_out_thumb2 = architecture != 0 && architecture != 8 && architecture <= 9;
    find_declared_functions();
    if (is_arm_ || file_.machine == EM_AARCH64) sweep_mapped();
    const auto declared = listing_.functions;
    for (const auto address : declared) follow_function(address);
    try_likely_functions();
    for (const auto address : guesses_) try_pointer(address);
    settle();
    // The code that loads a table may be found only after the table was met, so the bolder guesses come last.
    for (const bool resumes : {false, false, true}) {
      for (const auto& region : listing_.regions) fill_gaps(region, resumes);
    }
    for (const auto& [from, kind, to] : listing_.references) {
      if (is_arm_ && kind == Reference::Kind::pointer && walker_.may_start_function(to) &&
          !is_in_function(to))
        walker_.mark_function(to);
    }
    for (const auto& region : listing_.regions) count_undecoded(region);
    if (!mapped_) std::erase_if(listing_.uses, [&](const Use& use) { return walker_.is_data(use.address); });
    std::ranges::sort(listing_.uses, {}, &Use::address);
    if (family_.unit == 1) doubt_walks_through_data();
    add_tail_called();
    std::ranges::sort(listing_.functions);
  }

 private:
  // x86 reads two zeros as an instruction that no program has. So a walk that met many ran through data, such
  // as the tables that Haskell keeps in front of its functions.
  void doubt_walks_through_data() {
    constexpr int many = 16, near = 16;
    const auto zeros_in = [&](const Code& code, std::uint64_t at, std::uint64_t end) {
      int count = 0;
      for (; at + 2 <= std::min(end, code.end()) && count < many; ++at)
        count += code.number(at, 2) == 0 && walker_.is_instruction(at) ? 1 : 0;
      return count;
    };
    std::optional<bool> has_tables;
    for (auto& use : listing_.uses) {
      if (use.may_be_data) continue;
      const auto& code = listing_.region_of(use.address)->code;
      const bool is_loose = !is_in_function(use.address) && !has_unwind_tables_;
      if (is_loose && !has_tables) has_tables = zeros_in(code, code.start, code.end()) == many;
      use.may_be_data = (is_loose && *has_tables) ||
                        zeros_in(code, use.address - std::min<std::uint64_t>(near, use.address - code.start),
                                 use.address + near) > 0;
    }
  }

  // Nothing else marks a linker's stub that others only jump to, nor such a function on ARM.
  void add_tail_called() {
    auto known = listing_.functions;
    if (is_arm_) std::ranges::sort(known);
    for (const auto& [from, kind, to] : listing_.references) {
      const auto* region = kind == Reference::Kind::jump ? listing_.region_of(to) : nullptr;
      if (region == nullptr || (!is_arm_ && region->code.holds(from)) || !walker_.may_start_function(to))
        continue;
      const bool is_new = is_arm_ ? !is_in_function(to) && std::ranges::upper_bound(known, from) !=
                                                               std::ranges::upper_bound(known, to)
                                  : region->is_linkage_table();
      if (is_new) walker_.mark_function(to);
    }
  }

  // Most references are jumps within a function, which nothing needs later.
  void follow_function(std::uint64_t address) {
    auto& references = listing_.references;
    const auto known = std::ssize(references);
    walker_.follow(address);
    const auto extent = std::ranges::lower_bound(extents_, address, {}, &elf::Extent::start);
    if (is_arm_ || extent == extents_.end() || extent->start != address) return;
    const auto next = std::ranges::upper_bound(extents_, address, {}, &elf::Extent::start);
    const auto size = next == extents_.end() ? extent->size : std::min(extent->size, next->start - address);
    const auto is_within = [&](const Reference& each) {
      return each.kind == Reference::Kind::jump && each.from - address < size && each.to - address < size;
    };
    references.erase(std::remove_if(references.begin() + known, references.end(), is_within),
                     references.end());
  }

  void find_declared_functions() {
    if (!is_arm_ && !file_.is_object()) extents_ = elf::unwind_extents(file_);
    std::uint64_t described = 0, all = 0;
    for (const auto& extent : extents_) walker_.mark_function(extent.start), described += extent.size;
    for (const auto& region : listing_.regions) all += region.code.bytes.size();
    has_unwind_tables_ = 2 * described > all;
    if (has_unwind_tables_) listing_.compiled_functions = listing_.functions;
    std::ranges::sort(listing_.compiled_functions);
    for (const auto* table : {&file_.symbols, &file_.dynamic_symbols}) {
      for (const auto& symbol : *table) add_symbol(symbol);
    }
    std::ranges::sort(extents_, {}, &elf::Extent::start);
    if (file_.entry != 0) walker_.mark_function(file_.entry);
    for (const auto& [tag, address] : file_.dynamic) {
      if (tag == DT_INIT || tag == DT_FINI) walker_.mark_function(address);
    }
    if (file_.is_object()) return add_unlabelled_sections();
    for (const auto& region : listing_.regions) {
      if (is_arm_ && region.name.ends_with("plt")) add_arm_stubs(region.code);
    }
    for (const auto& pointer : elf::relocated_pointers(file_)) {
      if (pointer.to_resolver) walker_.mark_function(pointer.target);
      if (pointer.symbol == nullptr && listing_.region_of(pointer.target) != nullptr)
        guesses_.push_back(pointer.target);
    }
  }

  // One that makes sense as code reaches up to the next.
  void try_likely_functions() {
    const auto& starts = file_.likely_functions;
    if (starts.empty()) return;
    for (auto start = starts.begin(); start != starts.end(); ++start) {
      const auto* region = listing_.region_of(*start);
      if (region == nullptr || !(walker_.is_instruction(*start) || walker_.attempt(*start, -1))) continue;
      walker_.mark_function(*start);
      const auto end = std::min(region->code.end(), start + 1 != starts.end() ? start[1] : UINT64_MAX);
      extents_.push_back({*start, end - *start});
    }
    std::ranges::sort(extents_, {}, &elf::Extent::start);
  }

  // The linker's stubs are ARM code, some with a Thumb `bx pc` in front. The rest is constants.
  void add_arm_stubs(const Code& code) {
    for (auto at = code.start; code.holds(at, 4); at += 4) {
      const auto word = code.number(at, 4);
      if (word >> 12 == 0xe28fc || word == 0xe52de004) walker_.mark_function(at);  // add ip, pc; push {lr}
      if ((word & 0xffff) == 0x4778) {
        walker_.mark_function(at + 1);
        walker_.mark_data(at + 2, 2);
      }
      if (word >> 28 != 0xe && (word & 0xffff) != 0x4778 && code.number(code.start, 4) == 0xe52de004)
        walker_.mark_data(at, 4);
    }
  }

  void add_symbol(const elf::Symbol& symbol) {
    if (!symbol.in_code || symbol.type == STT_SECTION || mapping_letter(symbol) != 0) return;
    labels_.push_back(symbol.address);
    if (symbol.type == STT_FUNC || symbol.type == STT_GNU_IFUNC) {
      walker_.mark_function(symbol.address);
      if (symbol.size != 0) extents_.push_back({symbol.address, symbol.size});
    } else if (symbol.type == STT_OBJECT) {
      if (!walker_.is_data(symbol.address))
        walker_.mark_data(symbol.address, std::max<std::uint64_t>(symbol.size, 1));
    } else if (file_.is_object() && symbol.binding != STB_LOCAL && !is_arm_) {
      walker_.mark_function(symbol.address);
    } else {
      guesses_.push_back(symbol.address);
    }
  }

  // Nothing could refer to a table there, so it is code.
  void add_unlabelled_sections() {
    for (const auto& pointer : elf::relocated_pointers(file_)) {
      // A function whose name was stripped is reached by its section.
      const bool by_section = pointer.symbol != nullptr && pointer.symbol->type == STT_SECTION;
      if (by_section && !is_arm_ && !pointer.is_branch && listing_.region_of(pointer.place) != nullptr)
        guesses_.push_back(pointer.target);
    }
    std::ranges::sort(labels_);
    for (const auto& region : listing_.regions) {
      if (!is_arm_ && !std::ranges::binary_search(labels_, region.code.start))
        walker_.mark_function(region.code.start);
    }
  }

  void sweep_mapped() {
    std::map<std::uint64_t, char> letters;
    for (const auto& symbol : file_.symbols) {
      if (const auto letter = mapping_letter(symbol)) letters[symbol.address] = letter;
    }
    mapped_ = !letters.empty();
    for (auto each = letters.begin(); each != letters.end();) {
      const auto [start, letter] = *each++;
      const auto* region = listing_.region_of(start);
      if (letter == elf::unmapped_code[1]) mapped_ = false;
      if (region == nullptr || letter == elf::unmapped_code[1]) continue;
      const auto size =
          std::min(region->code.end(), each != letters.end() ? each->first : UINT64_MAX) - start;
      letter == 'd' ? walker_.mark_data(start, size) : walker_.sweep(start + (letter == 't' ? 1 : 0), size);
    }
  }

  bool is_in_function(std::uint64_t address) const { return elf::is_within(extents_, address); }

  // A bold guess may take data for code, so what it finds convicts no file.
  template <typename Guess>
  std::invoke_result_t<Guess> doubting(bool is_bold, const Guess& guess) {
    const auto known = listing_.uses.size();
    const auto result = guess();
    for (auto& use : std::span(listing_.uses).subspan(known)) use.may_be_data = is_bold;
    return result;
  }

  void try_pointer(std::uint64_t address) {
    if (listing_.region_of(address) == nullptr) return;
    const bool inside = is_in_function(address);
    // A wrong guess may split a Thumb instruction, so there a pointer waits for the gap that it is in.
    if (is_arm_) {
      pointed_at_.insert(address);
      return;
    }
    // A number may only look like a pointer. To follow one into the middle of an instruction would hide the
    // real code, so that code is left for the search of the gaps.
    const bool may_split =
        inside ? family_.unit == 2
               : family_.unit == 1 && file_.type == ET_EXEC && address % family_.alignment != 0;
    if (may_split && !walker_.is_instruction(address)) return;
    const bool is_code = walker_.is_instruction(address) ||
                         doubting(!inside && has_unwind_tables_, [&] { return walker_.attempt(address, 2); });
    if (is_code && !inside) walker_.mark_function(address);
  }

  void settle() {
    walker_.follow_calls();
    while (references_seen_ < listing_.references.size()) {
      const auto reference = listing_.references[references_seen_++];
      if (reference.kind != Reference::Kind::pointer) continue;
      try_pointer(reference.to);
      walker_.follow_calls();
    }
  }

  // Calls `visit` at each byte that is not code, data or filler; it returns how far to go on.
  template <typename Visit>
  void for_each_unknown(const Region& region, const Visit& visit) {
    for (auto at = region.code.start; (at = walker_.next_unknown(region, at)) < region.code.end();) {
      const auto filler = listing_.decoder->padding(region.code, at);
      at += std::min<std::uint64_t>(filler != 0 ? filler : visit(at), region.code.end() - at);
    }
  }

  // `lost` says that the bytes just before made no sense, so this may be the middle of something.
  std::optional<std::uint64_t> try_gap(const Region& region, std::uint64_t at, bool lost) {
    const int evidence = (is_in_function(at) ? -1 : is_arm_ ? 1 : 2) + (lost ? 3 : 0);
    if (!is_arm_) return walker_.attempt(at, evidence) ? std::optional(at) : std::nullopt;
    const bool may_split = lost && region.code.number(at - 2, 2) >= 0xe800;
    if (pointed_at_.contains(at + 1) && walker_.attempt(at + 1, may_split ? evidence : 0)) return at + 1;
    if (pointed_at_.contains(at) && walker_.attempt(at, 2)) return at;
    const auto likely = at + (walker_.follows_thumb(region, at) ? 1 : 0);
    for (const auto address : {likely, likely ^ 1}) {
      if (address != at && may_split) continue;
      if (walker_.attempt(address, evidence + (address == likely ? 0 : 1), lost || walker_.is_data(at - 2)))
        return address;
    }
    return std::nullopt;
  }

  // Gaps hold the cases of switches, exception handlers, functions that only tables name, and data.
  // `resumes` looks for code further into a gap that starts with none.
  void fill_gaps(const Region& region, bool resumes) {
    const unsigned alignment = family_.alignment;
    std::uint64_t last_failure = 0;
    for_each_unknown(region, [&](std::uint64_t at) -> std::uint64_t {
      // Among ARM's constants, a zero only looks like filler.
      const bool lost = last_failure != 0 && at - last_failure <= (is_arm_ ? 8 : alignment);
      const auto found = lost && !resumes && !pointed_at_.contains(at + 1)
                             ? std::nullopt
                             : doubting(lost || (has_unwind_tables_ && !is_in_function(at)),
                                        [&] { return try_gap(region, at, lost); });
      if (!found) {
        last_failure = at;
        return alignment - at % alignment;
      }
      if (!is_in_function(at) && !walker_.joined()) walker_.mark_function(*found);
      last_failure = 0;
      settle();
      return 1;
    });
  }

  void count_undecoded(const Region& region) {
    const unsigned unit = family_.unit;
    for_each_unknown(region, [&](std::uint64_t) {
      listing_.undecoded_bytes += unit;
      return unit;
    });
  }

  const elf::File& file_;
  Listing& listing_;
  const Family& family_;
  bool is_arm_;
  bool mapped_ = false;
  // Whether most of the file's code has unwind tables.
  bool has_unwind_tables_ = false;
  Walker walker_;
  std::vector<elf::Extent> extents_;
  std::vector<std::uint64_t> labels_;
  std::vector<std::uint64_t> guesses_;
  std::set<std::uint64_t> pointed_at_;
  std::size_t references_seen_ = 0;
};

}  // namespace

std::vector<std::uint64_t> Listing::instructions_in(const Region& region, std::uint64_t start,
                                                    std::uint64_t end) const {
  const auto& own = marks[&region - regions.data()];
  const auto first = start - region.code.start;
  std::vector<std::uint64_t> addresses;
  for (auto at = first - (first > 0 && (own[first - 1] & Marks::thumb) != 0 ? 1 : 0);
       at < end - region.code.start; ++at) {
    if ((own[at] & (Marks::first | Marks::constant)) == Marks::first)
      addresses.push_back(region.code.start + at + ((own[at] & Marks::thumb) != 0 ? 1 : 0));
  }
  return addresses;
}

Listing list_code(const elf::File& file, Features available) {
  Addressing addressing{file.type == ET_EXEC, elf::table_base(file), {}, &file};
  if (file.is_object() && file.machine == EM_386) {
    for (const auto& relocation : file.relocations) addressing.unlinked.push_back(relocation.address);
    std::ranges::sort(addressing.unlinked);
  }
  Listing listing{.decoder = family_of(file.machine)->make_decoder(addressing),
                  .regions = executable_regions(file)};
  CodeFinder(file, listing, available).run();
  return listing;
}

}  // namespace rootsmith::cpu
