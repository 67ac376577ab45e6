#include <capstone/capstone.h>
#include <stdio.h>

int main(void) {
  for (int i = 0; i < CS_ARCH_MAX; ++i) printf("architecture-%d=%d\n", i, cs_support(i));
  printf("diet=%d\nreduced=%d\n", cs_support(CS_SUPPORT_DIET), cs_support(CS_SUPPORT_X86_REDUCE));
}
