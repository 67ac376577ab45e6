#include <Zydis/Zydis.h>
#include <stdio.h>

int main(void) {
  for (int i = 0; i <= ZYDIS_FEATURE_MAX_VALUE; ++i) printf("feature-%d=%x\n", i, ZydisIsFeatureEnabled(i));
}
