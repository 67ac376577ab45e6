#include <string.h>
#include <zlib.h>

int main(void) {
  const Bytef text[] = "there and back";
  Bytef packed[100], back[100];
  uLongf packed_size = sizeof packed, size = sizeof back;
  return compress(packed, &packed_size, text, sizeof text) != Z_OK ||
         uncompress(back, &size, packed, packed_size) != Z_OK || memcmp(text, back, sizeof text) != 0;
}
