# shellcheck shell=bash
# With a distribution's hardening flags, sound code runs and an overrun is stopped.
cat >main.c <<'END'
#include "twin.h"
#include <poll.h>
#include <sys/select.h>
static volatile int size = 64;
static const char *volatile long_text = "more than the eight bytes that fit";
static char global[8];
static NOINLINE void fill(volatile char *bytes) { for (int i = 0; i < size; i++) bytes[i] = 'x'; }
static NOINLINE void smash(void) { char local[16]; fill(local); }
static void overrun(void) { strcpy(global, long_text), _exit(global[0] == 0); }
int main(void) {
  fd_set set;
  struct pollfd none[1] = {{-1}};
  char text[size * 2000];
  FD_ZERO(&set);
  FD_SET(size, &set);
  snprintf(text, sizeof text, "%d %d", !!FD_ISSET(size, &set), poll(none, size / 64, 0));
  say("sound code: %s", text);
  holds("stack protector", ending_of(smash) > 128);
  holds("fortified copy", ending_of(overrun) > 128);
  return 0;
}
END
build_and_run "$CC" -O2 -D_FORTIFY_SOURCE=2 -fstack-protector-strong -fstack-clash-protection -Wformat -Werror=format-security \
  -Wl,-z,relro,-z,now main.c
