#include <lzma.h>
#include <string.h>

int main(void) {
  const uint8_t text[] = "there and back";
  uint8_t packed[200], back[100];
  size_t packed_size = 0, taken = 0, size = 0;
  uint64_t memory = UINT64_MAX;
  return lzma_easy_buffer_encode(1, LZMA_CHECK_CRC64, NULL, text, sizeof text, packed, &packed_size,
                                 sizeof packed) ||
         lzma_stream_buffer_decode(&memory, 0, NULL, packed, &taken, packed_size, back, &size, sizeof back) ||
         memcmp(text, back, sizeof text) != 0;
}
