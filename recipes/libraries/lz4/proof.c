#include <lz4.h>
#include <string.h>

int main(void) {
  const char text[] = "there and back";
  char packed[100], back[100];
  const int size = LZ4_compress_default(text, packed, sizeof text, sizeof packed);
  return LZ4_decompress_safe(packed, back, size, sizeof back) != sizeof text || strcmp(text, back) != 0;
}
