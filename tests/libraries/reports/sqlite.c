#include <sqlite3.h>
#include <stdio.h>

int main(void) {
  for (int i = 0; sqlite3_compileoption_get(i); ++i) puts(sqlite3_compileoption_get(i));
}
