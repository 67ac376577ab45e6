#include "elf/records.hpp"

#include <elf.h>
#include <fmt/format.h>

#include <bit>

#include "elf/bytes.hpp"

namespace rootsmith::elf {
namespace {

// Tags of ARM attributes.
constexpr int number_model = 23, vfp_arguments = 28;

// DWARF's pointer encodings: the low half gives the size, and the high half what it is relative to.
constexpr std::uint64_t relative_sdata4 = 0x1b;

std::uint64_t read_encoded(Cursor& cursor, std::uint64_t encoding, int bits) {
  const auto format = encoding & 7;
  if (format == 1) return cursor.uleb128();
  const unsigned size = format == 2 ? 2 : format == 3 ? 4 : format == 4 ? 8 : bits / 8;
  const auto value = cursor.number(size);
  return (encoding & 8) != 0 ? sign_extend(value, 8 * size) : value;
}

// How the entries that share this header encode addresses. Nothing for signal frames, which start a byte
// early.
std::optional<std::uint64_t> address_encoding(Cursor header, int bits) {
  const auto version = header.number(1);
  const auto augmentation = header.text();
  if (!augmentation.starts_with('z')) return 0;
  if (augmentation.find('S') != std::string_view::npos) return std::nullopt;
  header.uleb128();  // code alignment
  header.uleb128();  // data alignment
  version == 1 ? header.number(1) : header.uleb128();
  header.uleb128();  // the length of what follows
  for (const char letter : augmentation) {
    if (letter == 'R') return header.number(1);
    if (letter == 'L') header.number(1);
    if (letter == 'P') read_encoded(header, header.number(1), bits);
  }
  return 0;
}

Section find_frames(const File& file) {
  for (const auto& section : file.sections) {
    if (section.name == ".eh_frame") return section;
  }
  for (const auto& segment : file.segments) {
    if (segment.type != PT_GNU_EH_FRAME || segment.bytes.size() < 8 || segment.bytes[1] != relative_sdata4)
      continue;
    const auto address =
        segment.address + 4 + sign_extend(Cursor(segment.bytes.substr(4), file.big_endian).number(4), 32);
    return {.address = address, .bytes = file.loaded_at(address)};
  }
  return {};
}

void read_attribute_list(Cursor list, std::map<std::uint64_t, std::uint64_t>& attributes) {
  constexpr std::uint64_t compatibility = 32;
  while (!list.done()) {
    const auto tag = list.uleb128();
    const bool is_text = tag == 4 || tag == 5 || (tag > compatibility && tag % 2 == 1);
    if (!is_text) attributes[tag] = list.uleb128();
    if (is_text || tag == compatibility) list.text();
  }
}

}  // namespace

std::string minimum_kernel(const File& file) {
  for (const auto& note : file.notes) {
    Cursor fields(note.bytes, file.big_endian);
    if (note.type != NT_GNU_ABI_TAG || fields.number(4) != ELF_NOTE_OS_LINUX) continue;
    const auto major = fields.number(4);
    const auto minor = fields.number(4);
    return fmt::format("{}.{}.{}", major, minor, fields.number(4));
  }
  return {};
}

int needed_x86_level(const File& file) {
  for (const auto& note : file.notes) {
    if (note.type != NT_GNU_PROPERTY_TYPE_0 || file.machine != EM_X86_64) continue;
    for (Cursor properties(note.bytes, false); properties.rest().size() >= 8;) {
      const auto type = properties.number(4);
      auto value = properties.part((properties.number(4) + 7) / 8 * 8);
      if (type == GNU_PROPERTY_X86_ISA_1_NEEDED)
        return static_cast<int>(std::bit_width(value.number(4) & 0xf));
    }
  }
  return 0;
}

std::map<std::uint64_t, std::uint64_t> arm_attributes(const File& file) {
  constexpr std::uint64_t whole_file = 1;
  std::map<std::uint64_t, std::uint64_t> attributes;
  for (const auto& section : file.sections) {
    if (file.machine != EM_ARM || section.type != SHT_ARM_ATTRIBUTES || !section.bytes.starts_with('A'))
      continue;
    for (Cursor vendors(section.bytes.substr(1), file.big_endian); !vendors.done();) {
      auto vendor = vendors.part(vendors.number(4) - 4);
      if (vendor.text() != "aeabi") continue;
      while (!vendor.done()) {
        const auto scope = vendor.number(1);
        const auto list = vendor.part(vendor.number(4) - 5);
        if (scope == whole_file) read_attribute_list(list, attributes);
      }
    }
  }
  return attributes;
}

std::vector<Extent> unwind_extents(const File& file) {
  const auto frames = find_frames(file);
  std::vector<Extent> extents;
  std::map<std::uint64_t, std::optional<std::uint64_t>> encodings;
  for (Cursor records(frames.bytes, file.big_endian); records.rest().size() >= 8;) {
    const auto offset = frames.bytes.size() - records.rest().size();
    const auto size = records.number(4);
    // Found through its index, the table may have no end mark.
    if (size < 4 || size > records.rest().size()) break;
    auto record = records.part(size);
    const auto back_to_header = record.number(4);
    if (back_to_header == 0) {
      encodings[offset] = address_encoding(record, file.bits);
      continue;
    }
    const auto header = encodings.find(offset + 4 - back_to_header);
    if (header == encodings.end()) break;
    if (!header->second) continue;
    const auto encoding = *header->second;
    const auto base = (encoding & 0x70) == 0x10 ? frames.address + offset + 8 : 0;
    const auto start = base + read_encoded(record, encoding, file.bits);
    extents.push_back({start, read_encoded(record, encoding, file.bits)});
  }
  return extents;
}

// Linkers also set the flags on code that has no floats, where only a loader would mind.
bool is_soft_float(const File& file) {
  constexpr int either_way = 3;
  if (file.machine != EM_ARM) return false;
  auto attributes = arm_attributes(file);
  return ((file.flags & EF_ARM_ABI_FLOAT_SOFT) != 0 && !file.dynamic.empty()) ||
         (attributes[number_model] != 0 && attributes[vfp_arguments] != 1 &&
          attributes[vfp_arguments] != either_way);
}

bool is_hard_float(const File& file) {
  return file.machine == EM_ARM && (((file.flags & EF_ARM_ABI_FLOAT_HARD) != 0 && !file.dynamic.empty()) ||
                                    arm_attributes(file)[vfp_arguments] == 1);
}

}  // namespace rootsmith::elf
