#include "elf/format.hpp"

#include "elf/bytes.hpp"

namespace rootsmith {

Format format_of(std::string_view bytes) {
  if (bytes.starts_with("\177ELF")) return Format::elf;
  if (bytes.starts_with("!<arch>\ndebian-binary")) return Format::other;
  if (bytes.starts_with("!<arch>\n")) return Format::archive;
  if (bytes.starts_with("!<thin>\n")) return Format::thin_archive;
  if (bytes.starts_with("\xcf\xfa\xed\xfe") || bytes.starts_with("\xce\xfa\xed\xfe")) return Format::mach_o;
  if (bytes.starts_with("BC\xc0\xde") || bytes.starts_with("\xde\xc0\x17\x0b")) return Format::bitcode;
  // Java's classes start the same way, with a version of 45 or more where the count of slices is.
  const bool is_fat = bytes.starts_with("\xca\xfe\xba\xbe") || bytes.starts_with("\xca\xfe\xba\xbf");
  return is_fat && bytes.size() >= 8 && Cursor(bytes.substr(4), true).number(4) < 45 ? Format::universal
                                                                                     : Format::other;
}

}  // namespace rootsmith
