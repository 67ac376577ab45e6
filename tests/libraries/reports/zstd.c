#include <stdio.h>
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

int main(void) {
  printf("threads=%d\n", ZSTD_cParam_getBounds(ZSTD_c_nbWorkers).upperBound);
  for (char version = 1; version <= 8; ++version) {
    const char start[] = {(char)(0x20 + version), (char)0xb5, 0x2f, (char)0xfd};
    printf("format-%d=%u\n", version, ZSTD_isFrame(start, sizeof start));
  }
}
