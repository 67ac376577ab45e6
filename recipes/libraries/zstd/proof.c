#include <string.h>
#include <zstd.h>

int main(void) {
  const char text[] = "there and back";
  char packed[100], back[100];
  ZSTD_CCtx* context = ZSTD_createCCtx();
  if (ZSTD_isError(ZSTD_CCtx_setParameter(context, ZSTD_c_nbWorkers, 2))) return 1;
  const size_t size = ZSTD_compress2(context, packed, sizeof packed, text, sizeof text);
  return ZSTD_decompress(back, sizeof back, packed, size) != sizeof text || strcmp(text, back) != 0;
}
