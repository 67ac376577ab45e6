# shellcheck shell=bash
# _Unwind_Backtrace walks optimized C frames that have no frame pointer, however the program is linked.
cat >main.c <<'END'
#include "twin.h"
#include <unwind.h>
static void *returns[3];
static int found;
static _Unwind_Reason_Code visit(struct _Unwind_Context *context, void *unused) {
  if (found < 3 && (_Unwind_GetIP(context) | 1) == ((size_t)returns[found] | 1)) found++;
  return _URC_NO_REASON;
}
static NOINLINE void descend(int depth) {
  returns[depth] = __builtin_return_address(0);
  if (depth) descend(depth - 1); else _Unwind_Backtrace(visit, 0);
  __asm__ volatile("" ::: "memory");
}
int main(void) {
  descend(2);
  say("frames found: %d", found);
  return 0;
}
END
$CC -O2 -fomit-frame-pointer -funwind-tables -c main.c
part plain build_and_run "$CC" main.o
part static-libgcc build_and_run "$CC" -static-libgcc main.o
part static build_and_run "$CC" -static main.o
