#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdio.h>

#define SHOW(name) (pcre2_config(PCRE2_CONFIG_##name, &value), printf(#name "=%u\n", value))

int main(void) {
  uint32_t value;
  SHOW(BSR), SHOW(COMPILED_WIDTHS), SHOW(DEPTHLIMIT), SHOW(HEAPLIMIT), SHOW(JIT), SHOW(LINKSIZE);
  SHOW(MATCHLIMIT), SHOW(NEVER_BACKSLASH_C), SHOW(NEWLINE), SHOW(PARENSLIMIT), SHOW(UNICODE);
}
