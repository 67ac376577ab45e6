#include <archive.h>
#include <archive_entry.h>
#include <string.h>

int main(void) {
  char bytes[20000];
  size_t size = 0;
  struct archive* out = archive_write_new();
  struct archive* in = archive_read_new();
  struct archive_entry* entry = archive_entry_new();
  archive_entry_set_pathname(entry, "folder/");
  archive_entry_set_filetype(entry, AE_IFDIR);
  return archive_write_set_format_pax(out) || archive_write_add_filter_xz(out) ||
         archive_write_open_memory(out, bytes, sizeof bytes, &size) || archive_write_header(out, entry) ||
         archive_write_close(out) || archive_read_support_filter_xz(in) ||
         archive_read_support_filter_zstd(in) || archive_read_support_format_tar(in) ||
         archive_read_open_memory(in, bytes, size) || archive_read_next_header(in, &entry) ||
         strcmp(archive_entry_pathname(entry), "folder/") != 0;
}
