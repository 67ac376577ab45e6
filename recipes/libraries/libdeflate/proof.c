#include <libdeflate.h>
#include <string.h>

int main(void) {
  const char text[] = "there and back";
  char packed[100], back[sizeof text];
  const size_t size =
      libdeflate_gzip_compress(libdeflate_alloc_compressor(6), text, sizeof text, packed, sizeof packed);
  return libdeflate_gzip_decompress(libdeflate_alloc_decompressor(), packed, size, back, sizeof back, NULL) ||
         strcmp(text, back) != 0;
}
