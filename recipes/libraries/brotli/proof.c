#include <brotli/decode.h>
#include <brotli/encode.h>
#include <string.h>

int main(void) {
  const uint8_t text[] = "there and back";
  uint8_t packed[100], back[100];
  size_t packed_size = sizeof packed, size = sizeof back;
  return !BrotliEncoderCompress(5, 16, BROTLI_MODE_TEXT, sizeof text, text, &packed_size, packed) ||
         BrotliDecoderDecompress(packed_size, packed, &size, back) != BROTLI_DECODER_RESULT_SUCCESS ||
         memcmp(text, back, sizeof text) != 0;
}
