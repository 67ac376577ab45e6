#include <archive.h>
#include <stdio.h>

#define SHOW(name) printf(#name "=%d\n", archive_##name##_version() != NULL)

int main(void) {
  SHOW(zlib), SHOW(liblzma), SHOW(bzlib), SHOW(liblz4), SHOW(libzstd);
  printf("xar=%d\n", archive_read_support_format_xar(archive_read_new()) == ARCHIVE_OK);
  struct archive* zip = archive_write_new();
  archive_write_set_format_zip(zip);
  printf("aes=%d\n", archive_write_set_options(zip, "zip:encryption=aes256") == ARCHIVE_OK);
}
