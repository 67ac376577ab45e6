# shellcheck shell=bash
# A program finds a UTF-8 locale, and converts, measures and classifies text in it.
cat >main.c <<'END'
#include "twin.h"
#include <langinfo.h>
#include <locale.h>
#include <wchar.h>
#include <wctype.h>
static void checks(const char *name) {
  wchar_t wide[8];
  char narrow[16];
  locale_t own = newlocale(LC_CTYPE_MASK, name, 0);
  say("code set: %s", nl_langinfo(CODESET));
  say("characters: %d", (int)mbstowcs(wide, "\xc3\xa9\xe6\x97\xa5!", 8));
  say("columns: %d", wcswidth(wide, 3));
  say("upper case: %x", (unsigned)towupper(wide[0]));
  holds("printed back", snprintf(narrow, sizeof narrow, "%ls", wide) == 6);
  holds("bad bytes", mbstowcs(wide, "\xff", 8) == (size_t)-1);
  setlocale(LC_ALL, "C");
  uselocale(own);
  holds("a thread's own locale", MB_CUR_MAX > 1);
}
int main(void) {
  /* Old systems have only the second. */
  const char *name = setlocale(LC_ALL, "C.UTF-8") ? "C.UTF-8" : setlocale(LC_ALL, "en_US.UTF-8") ? "en_US.UTF-8" : 0;
  holds("found", name);
  if (name) checks(name);
  return 0;
}
END
build_and_run "$CC" main.c
