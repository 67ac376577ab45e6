#include <curses.h>
#include <string.h>
#include <term.h>

// There is no terminal here, so this only formats a control sequence.
int main(void) {
  return strcmp(tiparm("%i%p1%d;%p2%dH", 1, 2), "2;3H") != 0 || strcmp(keyname(KEY_UP), "KEY_UP") != 0;
}
