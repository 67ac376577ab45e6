#include <lzma.h>
#include <stdio.h>

int main(void) {
  for (int i = 0; i <= LZMA_CHECK_ID_MAX; ++i) printf("check-%d=%d\n", i, lzma_check_is_supported(i));
  for (int i = 0; i <= LZMA_FILTER_LZMA2; ++i)
    printf("filter-%d=%d%d\n", i, lzma_filter_encoder_is_supported(i), lzma_filter_decoder_is_supported(i));
}
