# shellcheck shell=bash
# iconv converts to common encodings, most of which glibc loads as modules.
cat >main.c <<'END'
#include "twin.h"
#include <errno.h>
#include <iconv.h>
static void convert(const char *check, const char *to, char *text) {
  char bytes[32], *end = bytes;
  size_t left = strlen(text), room = sizeof bytes;
  iconv_t converter = iconv_open(to, "UTF-8");
  printf("%s:", check);
  if (converter == (iconv_t)-1) printf(" FAILED");
  else if (iconv(converter, &text, &left, &end, &room) == (size_t)-1) printf(errno == EILSEQ ? " refused" : " FAILED");
  else for (char *byte = bytes; byte < end; byte++) printf(" %02x", *byte & 255);
  say("%s", "");
}
int main(void) {
  convert("UCS-4", "UCS-4BE", "\xc3\xa9");
  convert("UTF-16", "UTF-16LE", "\xf0\x9f\x98\x80");
  convert("Latin-1", "ISO-8859-1", "\xc3\xa9");
  convert("Windows", "CP1252", "\xe2\x82\xac");
  convert("Cyrillic", "KOI8-R", "\xd0\xb6");
  convert("Japanese", "EUC-JP", "\xe6\x97\xa5");
  convert("bad input", "UCS-4BE", "\xff");
  return 0;
}
END
build_and_run "$CC" main.c
