# shellcheck shell=bash
# The start-up files run what is put in .preinit_array, .init_array and the older .ctors.
cat >main.c <<'END'
#include "twin.h"
static int before, array, older;
static void set_before(void) { before = !array; }
static void set_array(void) { array = 1; }
static void set_older(void) { older = 1; }
#define put(where, function) static void (*function##_entry)(void) __attribute__((section(where), used)) = function
put(".preinit_array", set_before);
put(".init_array", set_array);
put(".ctors", set_older);
int main(int count, char **words, char **environment) {
  holds("preinit_array", before);
  holds("init_array", array);
  holds("ctors", older);
  say("arguments: %d %s %s", count, words[0], words[1]);
  holds("environment", environment == environ && getenv("GIVEN"));
  return 0;
}
END
$CC main.c
GIVEN=yes run ./a.out 'two words'
